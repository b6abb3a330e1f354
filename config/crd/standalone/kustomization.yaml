# Every CRD, for a cluster without assisted-service.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- ../bases
