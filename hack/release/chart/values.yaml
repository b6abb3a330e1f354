# The controller's image, with its tag or digest.
image: ""
# For a private registry, such as [{name: my-registry}].
imagePullSecrets: []

# hub:        assisted-service is there. Adds ClusterAgentClassification.
# metal3:     Metal3 is there. Adds the same.
# standalone: neither is. Also adds AgentClassification and a stand-in for Agent.
crds: hub

certificate:
  # Someone else's Secret, with tls.crt and tls.key for agent-classifier-webhook.NAMESPACE.svc.
  # If empty, the controller makes and rotates its own.
  secret: ""
  # What has that Secret's CA put into the webhook's configuration, such as cert-manager.io/inject-ca-from.
  webhookAnnotations: {}

monitoring:
  # A ServiceMonitor, alerts and a dashboard. Needs the Prometheus Operator's CRDs.
  enabled: false
  # The labels by which your Prometheus selects them.
  labels: {}

resources: {}

nodeSelector: {}
tolerations: []
affinity: {}
