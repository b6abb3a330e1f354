# accelerator-count=4: the number of compute cards, on hosts that have any.
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: accelerator-count
spec:
  labelKey: accelerator-count
  maxChanged: 10%
  query: $host.accelerators | length > 0
  valueQuery: $host.accelerators | length
