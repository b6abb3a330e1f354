apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: agent-classifier
  namespace: agent-classifier
spec:
  maxUnavailable: 1
  # A broken replica must not hold up the draining of a node.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: agent-classifier
