# disks=all-flash, mixed or spinning. Only local disks count: not optical drives, nor SAN volumes.
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: disks
spec:
  labelKey: disks
  maxChanged: 10%
  query: any(.disks[]?; .driveType == "SSD" or .driveType == "HDD")
  valueQuery: |
    if all(.disks[]; .driveType != "HDD") then "all-flash"
    elif any(.disks[]; .driveType == "SSD") then "mixed"
    else "spinning" end
