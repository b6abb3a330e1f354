# memory-gib=256: the memory that is installed. Rounded, because a virtual machine can have any amount.
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: memory-gib
spec:
  labelKey: memory-gib
  maxChanged: 10%
  query: $host.memory.gib != null
  valueQuery: $host.memory.gib | round
