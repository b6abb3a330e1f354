# storage-tb=15: whole terabytes on local disks, rounded down. Optical drives and SAN volumes do not count.
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: storage-tb
spec:
  labelKey: storage-tb
  maxChanged: 10%
  query: any(.disks[]?; .driveType == "SSD" or .driveType == "HDD")
  valueQuery: |
    [.disks[] | select(.driveType == "SSD" or .driveType == "HDD") | .sizeBytes // 0]
    | add / 1e12 | floor
