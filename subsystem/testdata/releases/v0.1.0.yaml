# What v0.1.0 stored, without uids, resource versions and other writers' managedFields. Never edit it.
apiVersion: v1
items:
- apiVersion: agent-install.openshift.io/v1beta1
  kind: Agent
  metadata:
    creationTimestamp: '2027-01-02T16:10:28Z'
    generation: 1
    labels:
      agentclassification.agent-install.openshift.io/arch: x86_64
      agentclassification.agent-install.openshift.io/gpu: nvidia
      agentclassification.agent-install.openshift.io/size: large
      rack: '7'
    managedFields:
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            f:agentclassification.agent-install.openshift.io/arch: {}
            f:agentclassification.agent-install.openshift.io/gpu: {}
            f:agentclassification.agent-install.openshift.io/size: {}
      manager: agent-classifier
      operation: Update
      time: '2027-01-02T16:10:30Z'
    name: large
    namespace: stored
  spec:
    approved: true
  status:
    inventory:
      cpu:
        architecture: x86_64
        count: 64
      gpus:
      - vendorID: 10de
- apiVersion: agent-install.openshift.io/v1beta1
  kind: Agent
  metadata:
    annotations:
      pin.agentclassification.agent-install.openshift.io/arch: '-'
      pin.agentclassification.agent-install.openshift.io/size: small
    creationTimestamp: '2027-01-02T16:10:28Z'
    generation: 1
    labels:
      agentclassification.agent-install.openshift.io/gpu: QUERYERROR-nvidia
      agentclassification.agent-install.openshift.io/size: small
    managedFields:
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            .: {}
            f:agentclassification.agent-install.openshift.io/gpu: {}
            f:agentclassification.agent-install.openshift.io/size: {}
      manager: agent-classifier
      operation: Update
      time: '2027-01-02T16:10:30Z'
    name: pinned
    namespace: stored
  spec:
    approved: true
  status:
    inventory:
      cpu:
        architecture: aarch64
        count: 64
- apiVersion: agent-install.openshift.io/v1beta1
  kind: Agent
  metadata:
    creationTimestamp: '2027-01-02T16:10:29Z'
    generation: 1
    labels:
      agentclassification.agent-install.openshift.io/size: large
    name: restored
    namespace: stored
  spec:
    approved: true
- apiVersion: agent-install.openshift.io/v1beta1
  kind: AgentClassification
  metadata:
    annotations:
      agentclassification.agent-install.openshift.io/overridable: 'true'
    creationTimestamp: '2027-01-02T16:10:29Z'
    finalizers:
    - agentclassification.agent-install.openshift.io
    generation: 1
    name: large
    namespace: stored
  spec:
    labelKey: size
    labelValue: large
    query: .cpu.count >= 32
  status:
    conditions:
    - lastTransitionTime: '2027-01-02T16:10:30Z'
      message: Generation 1 is applied to every Agent in scope.
      reason: Applied
      status: 'True'
      type: Ready
    - lastTransitionTime: '2027-01-02T16:10:30Z'
      message: The query fails on no Agent.
      reason: NoQueryErrors
      status: 'False'
      type: QueryErrors
    - lastTransitionTime: '2027-01-02T16:10:30Z'
      message: No likely mistake was found in the query.
      reason: NoWarnings
      status: 'False'
      type: QueryWarnings
    - lastTransitionTime: '2027-01-02T16:10:30Z'
      message: No rule or other writer competes for the label.
      reason: NoConflict
      status: 'False'
      type: LabelConflict
    errorCount: 0
    matchedCount: 1
    observedGeneration: 1
    shadowedCount: 1
- apiVersion: agent-install.openshift.io/v1beta1
  kind: ClusterAgentClassification
  metadata:
    annotations:
      agentclassification.agent-install.openshift.io/overridable: 'true'
    creationTimestamp: '2027-01-02T16:10:29Z'
    finalizers:
    - agentclassification.agent-install.openshift.io
    generation: 1
    name: arch
  spec:
    labelKey: arch
    query: 'true'
    valueQuery: .cpu.architecture
  status:
    conditions:
    - lastTransitionTime: '2027-01-02T16:10:30Z'
      message: Generation 1 is applied to every Agent in scope.
      reason: Applied
      status: 'True'
      type: Ready
    - lastTransitionTime: '2027-01-02T16:10:30Z'
      message: The query fails on no Agent.
      reason: NoQueryErrors
      status: 'False'
      type: QueryErrors
    - lastTransitionTime: '2027-01-02T16:10:30Z'
      message: No likely mistake was found in the query.
      reason: NoWarnings
      status: 'False'
      type: QueryWarnings
    - lastTransitionTime: '2027-01-02T16:10:30Z'
      message: No rule or other writer competes for the label.
      reason: NoConflict
      status: 'False'
      type: LabelConflict
    errorCount: 0
    matchedCount: 1
    observedGeneration: 1
    shadowedCount: 1
- apiVersion: agent-install.openshift.io/v1beta1
  kind: ClusterAgentClassification
  metadata:
    creationTimestamp: '2027-01-02T16:10:29Z'
    finalizers:
    - agentclassification.agent-install.openshift.io
    generation: 1
    name: gpu
  spec:
    agentSelector:
      matchExpressions:
      - key: rack
        operator: NotIn
        values:
        - '9'
    labelKey: gpu
    labelValue: nvidia
    namespaceSelector:
      matchLabels:
        kubernetes.io/metadata.name: stored
    priority: 10
    query: any(.gpus[]; .vendorID == "10de")
  status:
    conditions:
    - lastTransitionTime: '2027-01-02T16:10:30Z'
      message: 'Generation 1 is applied, but its query fails: cannot iterate over: null, on stored/pinned'
      reason: Applied
      status: 'True'
      type: Ready
    - lastTransitionTime: '2027-01-02T16:10:30Z'
      message: 'The query fails on 1 Agent: cannot iterate over: null, on stored/pinned'
      reason: HasQueryErrors
      status: 'True'
      type: QueryErrors
    - lastTransitionTime: '2027-01-02T16:10:30Z'
      message: No likely mistake was found in the query.
      reason: NoWarnings
      status: 'False'
      type: QueryWarnings
    - lastTransitionTime: '2027-01-02T16:10:30Z'
      message: No rule or other writer competes for the label.
      reason: NoConflict
      status: 'False'
      type: LabelConflict
    errorCount: 1
    matchedCount: 1
    observedGeneration: 1
    shadowedCount: 0
kind: List
