# What the controller needs to make and rotate its webhook's certificate.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- ca_injection.yaml
- rotation.yaml
- secret.yaml
