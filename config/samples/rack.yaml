# rack=r07, from a host name such as fra-r07-n12.example.com. Change the pattern to suit your names.
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: rack
spec:
  labelKey: rack
  maxChanged: 10%
  query: $host.hostname != null
  valueQuery: '[$host.hostname | capture("^[^.]*-(?<rack>r[0-9]+)-")] | first | .rack'
