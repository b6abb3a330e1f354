apiVersion: v1
kind: Service
metadata:
  name: agent-classifier-webhook
  namespace: agent-classifier
spec:
  selector:
    app.kubernetes.io/name: agent-classifier
  ports:
  - {name: webhook, port: 443, targetPort: 9443}
