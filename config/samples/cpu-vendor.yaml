# cpu-vendor=intel or amd, for example.
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: cpu-vendor
spec:
  labelKey: cpu-vendor
  maxChanged: 10%
  query: $host.cpu.vendor != null
  valueQuery: $host.cpu.vendor
