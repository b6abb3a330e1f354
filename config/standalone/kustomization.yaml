# Every CRD and the controller, for a cluster without assisted-service. Deleting it deletes every Agent and rule.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- ../crd/standalone
- ../default
