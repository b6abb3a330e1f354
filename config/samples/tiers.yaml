# tier=gold, silver or bronze. The queries overlap, and the highest priority wins. The catch-all is below 0,
# so a namespace's own rule for this key overrides it, and only it.
# The highest priority comes first, so that no host carries a lower tier while the rules arrive.
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: tier-gold
spec:
  labelKey: tier
  labelValue: gold
  priority: 20
  query: .cpu.count >= 128
---
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: tier-silver
spec:
  labelKey: tier
  labelValue: silver
  priority: 10
  query: .cpu.count >= 32
---
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: tier-bronze
spec:
  labelKey: tier
  labelValue: bronze
  priority: -1
  query: "true"
