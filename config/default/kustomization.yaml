# The controller. It holds no CRD, so deleting it takes no rule, Agent or label with it.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- ../certificates
- ../manager
- ../rbac
- ../webhook
