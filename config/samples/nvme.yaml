# nvme=true. NVMe drives have the driveType SSD, so only the device name tells them apart.
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: nvme
spec:
  labelKey: nvme
  labelValue: "true"
  maxChanged: 10%
  query: any(.disks[]?; .name // "" | startswith("nvme"))
