# control-plane=true: enough for an OpenShift control plane node, which is 4 CPUs, 16 GiB and a 100 GB disk
# to install on. Like assisted-service, it lets the memory fall 100 MiB short.
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: control-plane
spec:
  labelKey: control-plane
  labelValue: "true"
  maxChanged: 10%
  query: |
    .cpu.count >= 4
    and .memory.physicalBytes >= (16 * 1024 - 100) * pow(2; 20)
    and any(.disks[]?; .installationEligibility.eligible and .sizeBytes >= 100e9)
