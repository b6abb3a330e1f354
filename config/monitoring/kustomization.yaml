# Scraping, alerts and a dashboard, to apply beside the controller. It needs the Prometheus Operator's CRDs.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- alerts.yaml
- scraper.yaml
- service_monitor.yaml
configMapGenerator:
- name: agent-classifier-dashboard
  namespace: agent-classifier
  files:
  - agent-classifier.json=dashboard.json
  options:
    disableNameSuffixHash: true
    labels:
      grafana_dashboard: "1"
