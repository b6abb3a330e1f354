# machine=physical or virtual.
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: machine
spec:
  labelKey: machine
  maxChanged: 10%
  query: $host.system.virtual != null
  valueQuery: if $host.system.virtual then "virtual" else "physical" end
