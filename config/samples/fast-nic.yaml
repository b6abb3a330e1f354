# fast-nic=true: some port has a link of 25 Gbit/s or more.
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: fast-nic
spec:
  labelKey: fast-nic
  labelValue: "true"
  maxChanged: 10%
  query: any($host.nics[]?; .gbps >= 25)
