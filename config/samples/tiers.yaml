# tier=gold, silver or bronze. The queries overlap, and the highest priority wins. The catch-all is below 0,
# so a namespace's own rule for this key overrides it, and only it.
# The highest priority comes first, in the file and by name, which is how kustomize sorts.
# So no host carries a lower tier while the rules arrive.
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: tier-1-gold
spec:
  labelKey: tier
  labelValue: gold
  maxChanged: 10%
  priority: 20
  query: $host.cpu.count >= 128
---
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: tier-2-silver
spec:
  labelKey: tier
  labelValue: silver
  maxChanged: 10%
  priority: 10
  query: $host.cpu.count >= 32
---
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: tier-3-bronze
spec:
  labelKey: tier
  labelValue: bronze
  maxChanged: 10%
  priority: -1
  query: $host.cpu.count != null
