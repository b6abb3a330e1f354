# Prometheus cannot verify the self-signed certificate of the metrics, so it sends a token that is good for metrics only.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: agent-classifier-scraper
  namespace: agent-classifier
---
apiVersion: v1
kind: Secret
metadata:
  name: agent-classifier-scraper-token
  namespace: agent-classifier
  annotations:
    kubernetes.io/service-account.name: agent-classifier-scraper
type: kubernetes.io/service-account-token
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: agent-classifier-scraper
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: agent-classifier-metrics-reader}
subjects:
- {kind: ServiceAccount, name: agent-classifier-scraper, namespace: agent-classifier}
