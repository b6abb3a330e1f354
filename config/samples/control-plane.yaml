# control-plane=true: enough for an OpenShift control plane node, which is 4 CPUs, 16 GiB and a disk or
# SAN volume of 100 GB to install on. Like assisted-service, it lets the memory fall 100 MiB short.
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: control-plane
spec:
  labelKey: control-plane
  labelValue: "true"
  maxChanged: 10%
  query: |
    $host.cpu.count >= 4
    and $host.memory.gib >= 15.9
    and any($host.disks[]?, $host.volumes[]?; .gb >= 100)
