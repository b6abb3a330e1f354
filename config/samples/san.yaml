# san=true: the host sees at least one Fibre Channel or iSCSI volume.
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: san
spec:
  labelKey: san
  labelValue: "true"
  maxChanged: 10%
  query: $host.volumes | length > 0
