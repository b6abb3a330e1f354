apiVersion: agent-install.openshift.io/v1beta1
kind: AgentClassification
metadata: {name: large, namespace: lab}
spec: {labelKey: size, labelValue: large, query: .cpu.count >= 32 and .memory.physicalBytes >= 68719476736}
---
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata: {name: cpus}
spec: {labelKey: cpus, valueQuery: .cpu.count, query: "true"}
