# nic-vendor=intel: the maker of the fastest port. Between equally fast ports the name decides, so that the
# label does not depend on their order.
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: nic-vendor
spec:
  labelKey: nic-vendor
  maxChanged: 10%
  query: any($host.nics[]?; .gbps != null)
  valueQuery: $host.nics | max_by([.gbps, .vendor]) | .vendor
