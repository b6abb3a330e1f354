# role=storage, on the hosts of one namespace that have more than five disks above 1 TB.
apiVersion: agent-install.openshift.io/v1beta1
kind: AgentClassification
metadata:
  name: role-storage
spec:
  labelKey: role
  labelValue: storage
  query: '[.disks[]? | select(.sizeBytes > 1e12)] | length > 5'
