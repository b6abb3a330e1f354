# machine=physical or virtual. A physical host has no "virtual" field, so a host counts as
# physical only if it names its maker.
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: machine
spec:
  labelKey: machine
  maxChanged: 10%
  query: .systemVendor.virtual == true or .systemVendor.manufacturer != null
  valueQuery: if .systemVendor.virtual then "virtual" else "physical" end
