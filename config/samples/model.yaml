# model=PowerEdge-R650. A name with no letter or digit that a label can hold gets no label.
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: model
spec:
  labelKey: model
  maxChanged: 10%
  query: $host.system.model // "" | test("[A-Za-z0-9]")
  valueQuery: $host.system.model
