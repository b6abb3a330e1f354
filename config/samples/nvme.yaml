# nvme=true: at least one NVMe drive.
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: nvme
spec:
  labelKey: nvme
  labelValue: "true"
  maxChanged: 10%
  query: any($host.disks[]?; .kind == "nvme")
