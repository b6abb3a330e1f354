# vendor=Dell-Inc. A name with no letter or digit that a label can hold gets no label.
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: vendor
spec:
  labelKey: vendor
  maxChanged: 10%
  query: $host.system.vendor // "" | test("[A-Za-z0-9]")
  valueQuery: $host.system.vendor
