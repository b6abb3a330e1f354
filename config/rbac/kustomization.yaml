apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- metrics_auth.yaml
- metrics_reader.yaml
- role.yaml
- role_binding.yaml
- service_account.yaml
- user_roles.yaml
