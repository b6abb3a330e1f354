# virtualization=true or false: whether the CPU offers Intel VT-x or AMD-V.
# Only x86 flags tell, so other architectures get no label.
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: virtualization
spec:
  labelKey: virtualization
  maxChanged: 10%
  query: $host.cpu.arch == "x86_64" and $host.cpu.flags != null
  valueQuery: any($host.cpu.flags[]; . == "vmx" or . == "svm")
