# memory-gib=256. Rounded, because firmware often reports a little less than is fitted.
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: memory-gib
spec:
  labelKey: memory-gib
  maxChanged: 10%
  query: .memory.physicalBytes > 0
  valueQuery: .memory.physicalBytes / pow(2; 30) | round
