# What `make bundle` turns into an OLM bundle for a hub. It is not for applying.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- ../crd/hub
- ../external-certs
- clusterserviceversion.yaml
