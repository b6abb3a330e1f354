# vendor=Dell-Inc.
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: vendor
spec:
  labelKey: vendor
  maxChanged: 10%
  query: $host.system.vendor != null
  valueQuery: $host.system.vendor
