# `make bundle` adds the version, the Deployment, the permissions and the webhooks.
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata:
  name: agent-classifier
  annotations:
    capabilities: Basic Install
    categories: OpenShift Optional
    description: Labels bare-metal hosts by their hardware.
    operatorframework.io/suggested-namespace: agent-classifier
    alm-examples: |
      [{
        "apiVersion": "agent-install.openshift.io/v1beta1",
        "kind": "ClusterAgentClassification",
        "metadata": {"name": "size-large"},
        "spec": {"labelKey": "size", "labelValue": "large", "query": ".cpu.count >= 64"}
      }]
spec:
  displayName: Agent Classifier
  description: >-
    Labels the Agents of assisted-service by jq queries on their hardware inventory, so that NodePools and people can
    pick hosts by label.
  keywords: [bare metal, agent, inventory, labels]
  provider:
    name: agent-classifier
  minKubeVersion: 1.25.0
  installModes:
  - {type: OwnNamespace, supported: false}
  - {type: SingleNamespace, supported: false}
  - {type: MultiNamespace, supported: false}
  - {type: AllNamespaces, supported: true}
  customresourcedefinitions:
    owned:
    - name: clusteragentclassifications.agent-install.openshift.io
      version: v1beta1
      kind: ClusterAgentClassification
      displayName: Cluster Agent Classification
      description: Gives a label to the Agents, in any namespace, whose inventory matches a query.
  # OLM waits for these. As required CRDs, it would try to install an operator that owns them.
  nativeAPIs:
  - {group: agent-install.openshift.io, version: v1beta1, kind: Agent}
  - {group: agent-install.openshift.io, version: v1beta1, kind: AgentClassification}
