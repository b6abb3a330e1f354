# size=small, medium or large. One rule gives all three,
# so no host is ever caught between two rules.
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: size
spec:
  labelKey: size
  maxChanged: 10%
  query: $host.cpu.count != null and $host.memory.gib != null
  valueQuery: |
    ($host.memory.gib | round) as $gib
    | if $host.cpu.count >= 64 and $gib >= 256 then "large"
      elif $host.cpu.count >= 16 and $gib >= 64 then "medium"
      else "small" end
