# uefi=true: the host was started by UEFI, not by a legacy BIOS.
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: uefi
spec:
  labelKey: uefi
  labelValue: "true"
  maxChanged: 10%
  query: $host.boot.uefi == true
