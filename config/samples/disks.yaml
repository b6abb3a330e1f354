# disks=all-flash, mixed or spinning: the kinds of local drive.
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: disks
spec:
  labelKey: disks
  maxChanged: 10%
  query: $host.disks | length > 0 and all(.[]; .kind != null)
  valueQuery: |
    if all($host.disks[]; .kind == "nvme" or .kind == "ssd") then "all-flash"
    elif all($host.disks[]; .kind == "hdd") then "spinning"
    else "mixed" end
