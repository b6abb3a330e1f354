# nic-gbps=25: the speed of the fastest port. A port without a link has no known speed.
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: nic-gbps
spec:
  labelKey: nic-gbps
  maxChanged: 10%
  query: any($host.nics[]?; .gbps != null)
  valueQuery: $host.nics | map(.gbps) | max
