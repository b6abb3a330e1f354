apiVersion: hypershift.openshift.io/v1beta1
kind: HostedCluster
metadata: {name: prod, namespace: clusters}
spec: {platform: {type: Agent, agent: {agentNamespace: lab}}}
---
apiVersion: hypershift.openshift.io/v1beta1
kind: NodePool
metadata: {name: workers, namespace: clusters}
spec:
  clusterName: prod
  platform:
    type: Agent
    agent:
      agentLabelSelector:
        matchLabels: {agentclassification.agent-install.openshift.io/size: large}
---
apiVersion: hypershift.openshift.io/v1beta1
kind: NodePool
metadata: {name: cloud, namespace: clusters}
spec: {clusterName: elsewhere, platform: {type: AWS}}
