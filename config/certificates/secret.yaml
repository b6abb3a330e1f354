# The controller fills it.
apiVersion: v1
kind: Secret
metadata:
  name: agent-classifier-webhook-cert
  namespace: agent-classifier
