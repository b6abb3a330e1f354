# model=PowerEdge-R650.
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: model
spec:
  labelKey: model
  maxChanged: 10%
  query: .systemVendor.productName // "" | test("[A-Za-z0-9]")
  valueQuery: .systemVendor.productName
