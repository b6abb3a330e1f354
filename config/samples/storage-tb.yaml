# storage-tb=15: whole terabytes on local drives, rounded down.
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: storage-tb
spec:
  labelKey: storage-tb
  maxChanged: 10%
  query: $host.disks | length > 0 and all(.[]; .gb != null)
  valueQuery: $host.disks | map(.gb) | add / 1000 | floor
