# The controller, where someone else fills the Secret agent-classifier-webhook-cert and the webhook's caBundle.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- ../manager
- ../rbac
- ../webhook
patches:
- patch: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: agent-classifier
      namespace: agent-classifier
    spec:
      template:
        spec:
          containers:
          - name: agent-classifier
            args:
            - run
            - --health-probe-bind-address=:8081
            - --metrics-bind-address=:8443
            - --webhook-port=9443
            - --webhook-cert-dir=/tmp/k8s-webhook-server/serving-certs
