apiVersion: v1
kind: Service
metadata:
  name: agent-classifier-metrics
  namespace: agent-classifier
  labels:
    app.kubernetes.io/name: agent-classifier
    app.kubernetes.io/component: metrics
spec:
  selector:
    app.kubernetes.io/name: agent-classifier
  ports:
  - {name: metrics, port: 8443, targetPort: metrics}
