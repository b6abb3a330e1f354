# Bind whoever scrapes the metrics to this role.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: agent-classifier-metrics-reader
rules:
- nonResourceURLs: [/metrics]
  verbs: [get]
