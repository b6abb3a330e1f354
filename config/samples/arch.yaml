# arch=x86_64 or aarch64, as the kernel names it.
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: arch
spec:
  labelKey: arch
  maxChanged: 10%
  query: $host.cpu.arch != null
  valueQuery: $host.cpu.arch
