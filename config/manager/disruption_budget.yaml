apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: agent-classifier
  namespace: agent-classifier
spec:
  # No unhealthyPodEvictionPolicy, which Kubernetes 1.25 refuses.
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: agent-classifier
