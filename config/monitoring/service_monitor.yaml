apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: agent-classifier
  namespace: agent-classifier
spec:
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels:
      app.kubernetes.io/name: agent-classifier
      app.kubernetes.io/component: metrics
  endpoints:
  - port: metrics
    scheme: https
    authorization:
      credentials: {name: agent-classifier-scraper-token, key: token}
    tlsConfig:
      insecureSkipVerify: true
