# model=PowerEdge-R650.
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: model
spec:
  labelKey: model
  maxChanged: 10%
  query: $host.system.model != null
  valueQuery: $host.system.model
