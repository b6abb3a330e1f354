# size=small, medium or large. One rule gives all three,
# so no host is ever caught between two rules.
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: size
spec:
  labelKey: size
  maxChanged: 10%
  query: .cpu.count > 0 and .memory.physicalBytes > 0
  valueQuery: |
    (.memory.physicalBytes / pow(2; 30) | round) as $gib
    | if .cpu.count >= 64 and $gib >= 256 then "large"
      elif .cpu.count >= 16 and $gib >= 64 then "medium"
      else "small" end
