# tpm=2.0, 1.2 or none.
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: tpm
spec:
  labelKey: tpm
  maxChanged: 10%
  query: $host.tpm != null
  valueQuery: $host.tpm
