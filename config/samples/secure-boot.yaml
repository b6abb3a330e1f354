# secure-boot=true or false: whether the host was started with Secure Boot.
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: secure-boot
spec:
  labelKey: secure-boot
  maxChanged: 10%
  query: $host.boot.secureBoot != null
  valueQuery: $host.boot.secureBoot
