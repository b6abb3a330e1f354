apiVersion: v1
kind: ServiceAccount
metadata:
  name: agent-classifier
  namespace: agent-classifier
