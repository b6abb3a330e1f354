# vendor=Dell-Inc. The test leaves out firmware that gives no name, or only dashes.
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: vendor
spec:
  labelKey: vendor
  maxChanged: 10%
  query: .systemVendor.manufacturer // "" | test("[A-Za-z0-9]")
  valueQuery: .systemVendor.manufacturer
