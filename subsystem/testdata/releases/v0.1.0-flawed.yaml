# What v0.1.0 (6725021) stored with sound and flawed rules, without uids and resource versions. Never edit it.
apiVersion: v1
items:
- apiVersion: agent-install.openshift.io/v1beta1
  kind: Agent
  metadata:
    creationTimestamp: "2027-01-05T18:33:35Z"
    generation: 1
    labels:
      agentclassification.agent-install.openshift.io/arch: x86_64
      agentclassification.agent-install.openshift.io/broken: QUERYERROR-v
      agentclassification.agent-install.openshift.io/endless: QUERYERROR-v
      agentclassification.agent-install.openshift.io/few: "true"
      agentclassification.agent-install.openshift.io/gpu: QUERYERROR-nvidia
      agentclassification.agent-install.openshift.io/rack: by-hand
      agentclassification.agent-install.openshift.io/size: small
      agentclassification.agent-install.openshift.io/slow: QUERYERROR-v
    managedFields:
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            f:agentclassification.agent-install.openshift.io/broken: {}
            f:agentclassification.agent-install.openshift.io/endless: {}
            f:agentclassification.agent-install.openshift.io/few: {}
            f:agentclassification.agent-install.openshift.io/gpu: {}
            f:agentclassification.agent-install.openshift.io/size: {}
            f:agentclassification.agent-install.openshift.io/slow: {}
      manager: agent-classifier
      operation: Update
      time: "2027-01-05T18:33:35Z"
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            .: {}
            f:agentclassification.agent-install.openshift.io/arch: {}
            f:agentclassification.agent-install.openshift.io/rack: {}
        f:spec:
          .: {}
          f:approved: {}
          f:role: {}
      manager: fx
      operation: Update
      time: "2027-01-05T18:33:35Z"
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:status:
          .: {}
          f:inventory:
            .: {}
            f:cpu:
              .: {}
              f:architecture: {}
              f:count: {}
      manager: fx
      operation: Update
      subresource: status
      time: "2027-01-05T18:33:35Z"
    name: found-right
    namespace: stored
  spec:
    approved: true
    role: ""
  status:
    inventory:
      cpu:
        architecture: x86_64
        count: 8
- apiVersion: agent-install.openshift.io/v1beta1
  kind: Agent
  metadata:
    creationTimestamp: "2027-01-05T18:33:35Z"
    generation: 1
    labels:
      agentclassification.agent-install.openshift.io/arch: x86_64
      agentclassification.agent-install.openshift.io/broken: QUERYERROR-v
      agentclassification.agent-install.openshift.io/endless: QUERYERROR-v
      agentclassification.agent-install.openshift.io/few: "true"
      agentclassification.agent-install.openshift.io/gpu: nvidia
      agentclassification.agent-install.openshift.io/size: large
      agentclassification.agent-install.openshift.io/slow: QUERYERROR-v
    managedFields:
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            .: {}
            f:agentclassification.agent-install.openshift.io/arch: {}
            f:agentclassification.agent-install.openshift.io/broken: {}
            f:agentclassification.agent-install.openshift.io/endless: {}
            f:agentclassification.agent-install.openshift.io/few: {}
            f:agentclassification.agent-install.openshift.io/gpu: {}
            f:agentclassification.agent-install.openshift.io/size: {}
            f:agentclassification.agent-install.openshift.io/slow: {}
      manager: agent-classifier
      operation: Update
      time: "2027-01-05T18:33:35Z"
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          .: {}
          f:approved: {}
          f:role: {}
      manager: fx
      operation: Update
      time: "2027-01-05T18:33:35Z"
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:status:
          .: {}
          f:inventory:
            .: {}
            f:cpu:
              .: {}
              f:architecture: {}
              f:count: {}
            f:gpus: {}
      manager: fx
      operation: Update
      subresource: status
      time: "2027-01-05T18:33:35Z"
    name: large
    namespace: stored
  spec:
    approved: true
    role: ""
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
    creationTimestamp: "2027-01-05T18:33:35Z"
    generation: 1
    labels:
      agentclassification.agent-install.openshift.io/broken: QUERYERROR-v
      agentclassification.agent-install.openshift.io/endless: QUERYERROR-v
      agentclassification.agent-install.openshift.io/few: "true"
      agentclassification.agent-install.openshift.io/gpu: QUERYERROR-nvidia
      agentclassification.agent-install.openshift.io/size: small
      agentclassification.agent-install.openshift.io/slow: QUERYERROR-v
    managedFields:
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            .: {}
            f:agentclassification.agent-install.openshift.io/broken: {}
            f:agentclassification.agent-install.openshift.io/endless: {}
            f:agentclassification.agent-install.openshift.io/few: {}
            f:agentclassification.agent-install.openshift.io/gpu: {}
            f:agentclassification.agent-install.openshift.io/size: {}
            f:agentclassification.agent-install.openshift.io/slow: {}
      manager: agent-classifier
      operation: Update
      time: "2027-01-05T18:33:35Z"
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          .: {}
          f:approved: {}
          f:role: {}
      manager: fx
      operation: Update
      time: "2027-01-05T18:33:35Z"
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:status:
          .: {}
          f:inventory:
            .: {}
            f:cpu:
              .: {}
              f:count: {}
      manager: fx
      operation: Update
      subresource: status
      time: "2027-01-05T18:33:35Z"
    name: odd-1
    namespace: stored
  spec:
    approved: true
    role: ""
  status:
    inventory:
      cpu:
        count: 1
- apiVersion: agent-install.openshift.io/v1beta1
  kind: Agent
  metadata:
    creationTimestamp: "2027-01-05T18:33:35Z"
    generation: 1
    labels:
      agentclassification.agent-install.openshift.io/broken: QUERYERROR-v
      agentclassification.agent-install.openshift.io/endless: QUERYERROR-v
      agentclassification.agent-install.openshift.io/few: "true"
      agentclassification.agent-install.openshift.io/gpu: QUERYERROR-nvidia
      agentclassification.agent-install.openshift.io/size: small
      agentclassification.agent-install.openshift.io/slow: QUERYERROR-v
    managedFields:
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            .: {}
            f:agentclassification.agent-install.openshift.io/broken: {}
            f:agentclassification.agent-install.openshift.io/endless: {}
            f:agentclassification.agent-install.openshift.io/few: {}
            f:agentclassification.agent-install.openshift.io/gpu: {}
            f:agentclassification.agent-install.openshift.io/size: {}
            f:agentclassification.agent-install.openshift.io/slow: {}
      manager: agent-classifier
      operation: Update
      time: "2027-01-05T18:33:35Z"
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          .: {}
          f:approved: {}
          f:role: {}
      manager: fx
      operation: Update
      time: "2027-01-05T18:33:35Z"
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:status:
          .: {}
          f:inventory:
            .: {}
            f:cpu:
              .: {}
              f:count: {}
      manager: fx
      operation: Update
      subresource: status
      time: "2027-01-05T18:33:35Z"
    name: odd-2
    namespace: stored
  spec:
    approved: true
    role: ""
  status:
    inventory:
      cpu:
        count: 1
- apiVersion: agent-install.openshift.io/v1beta1
  kind: Agent
  metadata:
    annotations:
      pin.agentclassification.agent-install.openshift.io/arch: '-'
      pin.agentclassification.agent-install.openshift.io/size: small
    creationTimestamp: "2027-01-05T18:33:35Z"
    generation: 1
    labels:
      agentclassification.agent-install.openshift.io/broken: QUERYERROR-v
      agentclassification.agent-install.openshift.io/endless: QUERYERROR-v
      agentclassification.agent-install.openshift.io/few: "true"
      agentclassification.agent-install.openshift.io/gpu: QUERYERROR-nvidia
      agentclassification.agent-install.openshift.io/size: small
      agentclassification.agent-install.openshift.io/slow: QUERYERROR-v
    managedFields:
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            .: {}
            f:agentclassification.agent-install.openshift.io/broken: {}
            f:agentclassification.agent-install.openshift.io/endless: {}
            f:agentclassification.agent-install.openshift.io/few: {}
            f:agentclassification.agent-install.openshift.io/gpu: {}
            f:agentclassification.agent-install.openshift.io/size: {}
            f:agentclassification.agent-install.openshift.io/slow: {}
      manager: agent-classifier
      operation: Update
      time: "2027-01-05T18:33:35Z"
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            .: {}
            f:pin.agentclassification.agent-install.openshift.io/arch: {}
            f:pin.agentclassification.agent-install.openshift.io/size: {}
        f:spec:
          .: {}
          f:approved: {}
          f:role: {}
      manager: fx
      operation: Update
      time: "2027-01-05T18:33:35Z"
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:status:
          .: {}
          f:inventory:
            .: {}
            f:cpu:
              .: {}
              f:architecture: {}
              f:count: {}
      manager: fx
      operation: Update
      subresource: status
      time: "2027-01-05T18:33:35Z"
    name: pinned
    namespace: stored
  spec:
    approved: true
    role: ""
  status:
    inventory:
      cpu:
        architecture: aarch64
        count: 64
- apiVersion: agent-install.openshift.io/v1beta1
  kind: Agent
  metadata:
    creationTimestamp: "2027-01-05T18:33:35Z"
    generation: 1
    labels:
      agentclassification.agent-install.openshift.io/size: large
    managedFields:
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            .: {}
            f:agentclassification.agent-install.openshift.io/size: {}
        f:spec:
          .: {}
          f:approved: {}
          f:role: {}
      manager: fx
      operation: Update
      time: "2027-01-05T18:33:35Z"
    name: restored
    namespace: stored
  spec:
    approved: true
    role: ""
- apiVersion: agent-install.openshift.io/v1beta1
  kind: AgentClassification
  metadata:
    annotations:
      agentclassification.agent-install.openshift.io/overridable: "true"
    creationTimestamp: "2027-01-05T18:33:35Z"
    finalizers:
    - agentclassification.agent-install.openshift.io
    generation: 1
    managedFields:
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:finalizers:
            .: {}
            v:"agentclassification.agent-install.openshift.io": {}
      manager: agent-classifier
      operation: Update
      time: "2027-01-05T18:33:35Z"
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:status:
          .: {}
          f:conditions: {}
          f:errorCount: {}
          f:matchedCount: {}
          f:observedGeneration: {}
          f:shadowedCount: {}
      manager: agent-classifier
      operation: Update
      subresource: status
      time: "2027-01-05T18:33:35Z"
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            .: {}
            f:agentclassification.agent-install.openshift.io/overridable: {}
        f:spec:
          .: {}
          f:labelKey: {}
          f:labelValue: {}
          f:query: {}
      manager: kubectl-create
      operation: Update
      time: "2027-01-05T18:33:35Z"
    name: large
    namespace: stored
  spec:
    labelKey: size
    labelValue: large
    query: .cpu.count >= 32
  status:
    conditions:
    - lastTransitionTime: "2027-01-05T18:33:35Z"
      message: Generation 1 is applied to every Agent in scope.
      reason: Applied
      status: "True"
      type: Ready
    - lastTransitionTime: "2027-01-05T18:33:35Z"
      message: The query fails on no Agent.
      reason: NoQueryErrors
      status: "False"
      type: QueryErrors
    - lastTransitionTime: "2027-01-05T18:33:35Z"
      message: No likely mistake was found in the query.
      reason: NoWarnings
      status: "False"
      type: QueryWarnings
    - lastTransitionTime: "2027-01-05T18:33:35Z"
      message: No rule or other writer competes for the label.
      reason: NoConflict
      status: "False"
      type: LabelConflict
    errorCount: 0
    matchedCount: 1
    observedGeneration: 1
    shadowedCount: 1
- apiVersion: agent-install.openshift.io/v1beta1
  kind: AgentClassification
  metadata:
    creationTimestamp: "2027-01-05T18:33:35Z"
    finalizers:
    - agentclassification.agent-install.openshift.io
    generation: 1
    managedFields:
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:finalizers:
            .: {}
            v:"agentclassification.agent-install.openshift.io": {}
      manager: agent-classifier
      operation: Update
      time: "2027-01-05T18:33:35Z"
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          .: {}
          f:labelKey: {}
          f:labelValue: {}
          f:query: {}
      manager: kubectl-create
      operation: Update
      time: "2027-01-05T18:33:35Z"
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:status:
          .: {}
          f:conditions: {}
          f:errorCount: {}
          f:matchedCount: {}
          f:observedGeneration: {}
          f:shadowedCount: {}
      manager: agent-classifier
      operation: Update
      subresource: status
      time: "2027-01-05T18:33:36Z"
    name: runaway
    namespace: stored
  spec:
    labelKey: slow
    labelValue: v
    query: until(false; .)
  status:
    conditions:
    - lastTransitionTime: "2027-01-05T18:33:36Z"
      message: 'Generation 1 exceeded its budget of steps, time or memory on 5 Agents.
        It counts as failing everywhere until it is edited: look for a loop or a recursion
        that does not end.'
      reason: QueryTooExpensive
      status: "False"
      type: Ready
    - lastTransitionTime: "2027-01-05T18:33:36Z"
      message: 'The query fails on 5 Agents: the rule is stopped, having exceeded
        its budget on 5 Agents, on found-right, large, odd-1 and 2 more'
      reason: HasQueryErrors
      status: "True"
      type: QueryErrors
    - lastTransitionTime: "2027-01-05T18:33:36Z"
      message: No likely mistake was found in the query.
      reason: NoWarnings
      status: "False"
      type: QueryWarnings
    - lastTransitionTime: "2027-01-05T18:33:36Z"
      message: No rule or other writer competes for the label.
      reason: NoConflict
      status: "False"
      type: LabelConflict
    errorCount: 5
    matchedCount: 0
    observedGeneration: 1
    shadowedCount: 0
- apiVersion: agent-install.openshift.io/v1beta1
  kind: ClusterAgentClassification
  metadata:
    annotations:
      agentclassification.agent-install.openshift.io/overridable: "true"
    creationTimestamp: "2027-01-05T18:33:35Z"
    finalizers:
    - agentclassification.agent-install.openshift.io
    generation: 1
    managedFields:
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:finalizers:
            .: {}
            v:"agentclassification.agent-install.openshift.io": {}
      manager: agent-classifier
      operation: Update
      time: "2027-01-05T18:33:35Z"
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:status:
          .: {}
          f:conditions: {}
          f:errorCount: {}
          f:matchedCount: {}
          f:observedGeneration: {}
          f:shadowedCount: {}
      manager: agent-classifier
      operation: Update
      subresource: status
      time: "2027-01-05T18:33:35Z"
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            .: {}
            f:agentclassification.agent-install.openshift.io/overridable: {}
        f:spec:
          .: {}
          f:labelKey: {}
          f:query: {}
          f:valueQuery: {}
      manager: kubectl-create
      operation: Update
      time: "2027-01-05T18:33:35Z"
    name: arch
  spec:
    labelKey: arch
    query: "true"
    valueQuery: .cpu.architecture
  status:
    conditions:
    - lastTransitionTime: "2027-01-05T18:33:35Z"
      message: Generation 1 is applied to every Agent in scope.
      reason: Applied
      status: "True"
      type: Ready
    - lastTransitionTime: "2027-01-05T18:33:35Z"
      message: The query fails on no Agent.
      reason: NoQueryErrors
      status: "False"
      type: QueryErrors
    - lastTransitionTime: "2027-01-05T18:33:35Z"
      message: No likely mistake was found in the query.
      reason: NoWarnings
      status: "False"
      type: QueryWarnings
    - lastTransitionTime: "2027-01-05T18:33:35Z"
      message: No rule or other writer competes for the label.
      reason: NoConflict
      status: "False"
      type: LabelConflict
    errorCount: 0
    matchedCount: 2
    observedGeneration: 1
    shadowedCount: 1
- apiVersion: agent-install.openshift.io/v1beta1
  kind: ClusterAgentClassification
  metadata:
    creationTimestamp: "2027-01-05T18:33:35Z"
    finalizers:
    - agentclassification.agent-install.openshift.io
    generation: 1
    managedFields:
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:finalizers:
            .: {}
            v:"agentclassification.agent-install.openshift.io": {}
      manager: agent-classifier
      operation: Update
      time: "2027-01-05T18:33:35Z"
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:status:
          .: {}
          f:conditions: {}
          f:errorCount: {}
          f:matchedCount: {}
          f:observedGeneration: {}
          f:shadowedCount: {}
      manager: agent-classifier
      operation: Update
      subresource: status
      time: "2027-01-05T18:33:35Z"
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          .: {}
          f:labelKey: {}
          f:labelValue: {}
          f:query: {}
      manager: kubectl-create
      operation: Update
      time: "2027-01-05T18:33:35Z"
    name: broken
  spec:
    labelKey: broken
    labelValue: v
    query: .cpu.count >
  status:
    conditions:
    - lastTransitionTime: "2027-01-05T18:33:35Z"
      message: 'Generation 1 is invalid: spec.query: line 1, column 13: unexpected
        EOF after `.cpu.count >`'
      reason: InvalidQuery
      status: "False"
      type: Ready
    - lastTransitionTime: "2027-01-05T18:33:35Z"
      message: 'The query fails on 5 Agents: line 1, column 13: unexpected EOF after
        `.cpu.count >`, on stored/found-right, stored/large, stored/odd-1 and 2 more'
      reason: HasQueryErrors
      status: "True"
      type: QueryErrors
    - lastTransitionTime: "2027-01-05T18:33:35Z"
      message: No likely mistake was found in the query.
      reason: NoWarnings
      status: "False"
      type: QueryWarnings
    - lastTransitionTime: "2027-01-05T18:33:35Z"
      message: No rule or other writer competes for the label.
      reason: NoConflict
      status: "False"
      type: LabelConflict
    errorCount: 5
    matchedCount: 0
    observedGeneration: 1
    shadowedCount: 0
- apiVersion: agent-install.openshift.io/v1beta1
  kind: ClusterAgentClassification
  metadata:
    creationTimestamp: "2027-01-05T18:33:35Z"
    finalizers:
    - agentclassification.agent-install.openshift.io
    generation: 1
    managedFields:
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:finalizers:
            .: {}
            v:"agentclassification.agent-install.openshift.io": {}
      manager: agent-classifier
      operation: Update
      time: "2027-01-05T18:33:35Z"
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          .: {}
          f:labelKey: {}
          f:labelValue: {}
          f:query: {}
      manager: kubectl-create
      operation: Update
      time: "2027-01-05T18:33:35Z"
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:status:
          .: {}
          f:conditions: {}
          f:errorCount: {}
          f:matchedCount: {}
          f:observedGeneration: {}
          f:shadowedCount: {}
      manager: agent-classifier
      operation: Update
      subresource: status
      time: "2027-01-05T18:33:36Z"
    name: endless
  spec:
    labelKey: endless
    labelValue: v
    query: until(false; .)
  status:
    conditions:
    - lastTransitionTime: "2027-01-05T18:33:36Z"
      message: 'Generation 1 exceeded its budget of steps, time or memory on 5 Agents.
        It counts as failing everywhere until it is edited: look for a loop or a recursion
        that does not end.'
      reason: QueryTooExpensive
      status: "False"
      type: Ready
    - lastTransitionTime: "2027-01-05T18:33:36Z"
      message: 'The query fails on 5 Agents: the rule is stopped, having exceeded
        its budget on 5 Agents, on stored/found-right, stored/large, stored/odd-1
        and 2 more'
      reason: HasQueryErrors
      status: "True"
      type: QueryErrors
    - lastTransitionTime: "2027-01-05T18:33:36Z"
      message: No likely mistake was found in the query.
      reason: NoWarnings
      status: "False"
      type: QueryWarnings
    - lastTransitionTime: "2027-01-05T18:33:36Z"
      message: No rule or other writer competes for the label.
      reason: NoConflict
      status: "False"
      type: LabelConflict
    errorCount: 5
    matchedCount: 0
    observedGeneration: 1
    shadowedCount: 0
- apiVersion: agent-install.openshift.io/v1beta1
  kind: ClusterAgentClassification
  metadata:
    creationTimestamp: "2027-01-05T18:33:35Z"
    finalizers:
    - agentclassification.agent-install.openshift.io
    generation: 1
    managedFields:
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:finalizers:
            .: {}
            v:"agentclassification.agent-install.openshift.io": {}
      manager: agent-classifier
      operation: Update
      time: "2027-01-05T18:33:35Z"
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          .: {}
          f:labelKey: {}
          f:labelValue: {}
          f:query: {}
      manager: kubectl-create
      operation: Update
      time: "2027-01-05T18:33:35Z"
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:status:
          .: {}
          f:conditions: {}
          f:errorCount: {}
          f:matchedCount: {}
          f:observedGeneration: {}
          f:shadowedCount: {}
      manager: agent-classifier
      operation: Update
      subresource: status
      time: "2027-01-05T18:33:36Z"
    name: gpu
  spec:
    labelKey: gpu
    labelValue: nvidia
    query: any(.gpus[]; .vendorID == "10de")
  status:
    conditions:
    - lastTransitionTime: "2027-01-05T18:33:36Z"
      message: 'Generation 1 is applied, but its query fails: cannot iterate over:
        null, on stored/found-right, stored/odd-1, stored/odd-2 and 1 more'
      reason: Applied
      status: "True"
      type: Ready
    - lastTransitionTime: "2027-01-05T18:33:36Z"
      message: 'The query fails on 4 Agents: cannot iterate over: null, on stored/found-right,
        stored/odd-1, stored/odd-2 and 1 more'
      reason: HasQueryErrors
      status: "True"
      type: QueryErrors
    - lastTransitionTime: "2027-01-05T18:33:36Z"
      message: No likely mistake was found in the query.
      reason: NoWarnings
      status: "False"
      type: QueryWarnings
    - lastTransitionTime: "2027-01-05T18:33:36Z"
      message: No rule or other writer competes for the label.
      reason: NoConflict
      status: "False"
      type: LabelConflict
    errorCount: 4
    matchedCount: 1
    observedGeneration: 1
    shadowedCount: 0
- apiVersion: agent-install.openshift.io/v1beta1
  kind: ClusterAgentClassification
  metadata:
    creationTimestamp: "2027-01-05T18:33:35Z"
    finalizers:
    - agentclassification.agent-install.openshift.io
    generation: 1
    managedFields:
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:finalizers:
            .: {}
            v:"agentclassification.agent-install.openshift.io": {}
      manager: agent-classifier
      operation: Update
      time: "2027-01-05T18:33:35Z"
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          .: {}
          f:labelKey: {}
          f:labelValue: {}
          f:query: {}
      manager: kubectl-create
      operation: Update
      time: "2027-01-05T18:33:35Z"
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:status:
          .: {}
          f:conditions: {}
          f:errorCount: {}
          f:matchedCount: {}
          f:observedGeneration: {}
          f:shadowedCount: {}
      manager: agent-classifier
      operation: Update
      subresource: status
      time: "2027-01-05T18:33:36Z"
    name: misspelt
  spec:
    labelKey: few
    labelValue: "true"
    query: .cpu.cuont < 16
  status:
    conditions:
    - lastTransitionTime: "2027-01-05T18:33:36Z"
      message: Generation 1 is applied to every Agent in scope.
      reason: Applied
      status: "True"
      type: Ready
    - lastTransitionTime: "2027-01-05T18:33:36Z"
      message: The query fails on no Agent.
      reason: NoQueryErrors
      status: "False"
      type: QueryErrors
    - lastTransitionTime: "2027-01-05T18:33:36Z"
      message: 'spec.query: line 1, column 5, at `.cuont < 16`: the inventory has
        no field .cpu.cuont; the nearest is .cpu.count (if you do mean it, write .cuont?)'
      reason: UnknownField
      status: "True"
      type: QueryWarnings
    - lastTransitionTime: "2027-01-05T18:33:36Z"
      message: No rule or other writer competes for the label.
      reason: NoConflict
      status: "False"
      type: LabelConflict
    errorCount: 0
    matchedCount: 5
    observedGeneration: 1
    shadowedCount: 0
- apiVersion: agent-install.openshift.io/v1beta1
  kind: ClusterAgentClassification
  metadata:
    annotations:
      agentclassification.agent-install.openshift.io/overridable: "true"
    creationTimestamp: "2027-01-05T18:33:35Z"
    finalizers:
    - agentclassification.agent-install.openshift.io
    generation: 1
    managedFields:
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:finalizers:
            .: {}
            v:"agentclassification.agent-install.openshift.io": {}
      manager: agent-classifier
      operation: Update
      time: "2027-01-05T18:33:35Z"
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            .: {}
            f:agentclassification.agent-install.openshift.io/overridable: {}
        f:spec:
          .: {}
          f:labelKey: {}
          f:labelValue: {}
          f:priority: {}
          f:query: {}
      manager: kubectl-create
      operation: Update
      time: "2027-01-05T18:33:35Z"
    - apiVersion: agent-install.openshift.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:status:
          .: {}
          f:conditions: {}
          f:errorCount: {}
          f:matchedCount: {}
          f:observedGeneration: {}
          f:shadowedCount: {}
      manager: agent-classifier
      operation: Update
      subresource: status
      time: "2027-01-05T18:33:36Z"
    name: small
  spec:
    labelKey: size
    labelValue: small
    priority: -1
    query: "true"
  status:
    conditions:
    - lastTransitionTime: "2027-01-05T18:33:36Z"
      message: Generation 1 is applied to every Agent in scope.
      reason: Applied
      status: "True"
      type: Ready
    - lastTransitionTime: "2027-01-05T18:33:36Z"
      message: The query fails on no Agent.
      reason: NoQueryErrors
      status: "False"
      type: QueryErrors
    - lastTransitionTime: "2027-01-05T18:33:36Z"
      message: No likely mistake was found in the query.
      reason: NoWarnings
      status: "False"
      type: QueryWarnings
    - lastTransitionTime: "2027-01-05T18:33:36Z"
      message: No rule or other writer competes for the label.
      reason: NoConflict
      status: "False"
      type: LabelConflict
    errorCount: 0
    matchedCount: 4
    observedGeneration: 1
    shadowedCount: 1
kind: List
