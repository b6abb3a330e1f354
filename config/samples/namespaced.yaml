# role=storage, on the hosts of one namespace that have more than five local drives above 1 TB.
# assisted-service runs this kind too and has no $host, so the query itself leaves out SAN volumes and USB
# drives, and counts the paths to one drive once.
apiVersion: agent-install.openshift.io/v1beta1
kind: AgentClassification
metadata:
  name: role-storage
spec:
  labelKey: role
  labelValue: storage
  query: |
    [ .disks[]?
      | select(.sizeBytes > 1e12 and (.driveType == "HDD" or .driveType == "SSD"))
      | select(.byPath // "" | test("[/-](fc-|iscsi-|usb)") | not)
    ] | unique_by([.wwn // .name, .serial]) | length > 5
