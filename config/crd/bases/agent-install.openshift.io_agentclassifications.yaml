---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    controller-gen.kubebuilder.io/version: v0.23.0
  name: agentclassifications.agent-install.openshift.io
spec:
  group: agent-install.openshift.io
  names:
    kind: AgentClassification
    listKind: AgentClassificationList
    plural: agentclassifications
    singular: agentclassification
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.labelKey
      name: Key
      type: string
    - jsonPath: .spec.labelValue
      name: Value
      type: string
    - jsonPath: .status.matchedCount
      name: Matched
      type: integer
    - jsonPath: .status.errorCount
      name: Errors
      type: integer
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.shadowedCount
      name: Shadowed
      priority: 1
      type: integer
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      priority: 1
      type: string
    name: v1beta1
    schema:
      openAPIV3Schema:
        description: AgentClassification labels the Agents in its namespace whose
          hardware inventory matches a jq query.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: |-
              AgentClassificationSpec says which label to give to which Agents. It has the same fields as
              assisted-service's, which drops any other when it rewrites a rule.
            properties:
              labelKey:
                description: |-
                  labelKey is the name of the label, which Agents get as
                  agentclassification.agent-install.openshift.io/<labelKey>. For example "size".
                  It is 1 to 63 letters, digits, '-', '_' or '.', with a letter or digit at both ends. It cannot be changed.
                type: string
                x-kubernetes-validations:
                - message: use 1 to 63 letters, digits, '-', '_' or '.', with a letter
                    or digit at both ends and no prefix or '/', such as 'size'
                  rule: self.matches('^[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$')
                - message: 'labelKey is immutable: create a rule with the new key,
                    then delete this one'
                  rule: self == oldSelf
              labelValue:
                description: |-
                  labelValue is the value that matching Agents get. For example "large".
                  It is empty, or up to 63 letters, digits, '-', '_' or '.', with a letter or digit at both ends.
                  It cannot start with QUERYERROR, and cannot be changed.
                type: string
                x-kubernetes-validations:
                - message: use at most 63 letters, digits, '-', '_' or '.', with a
                    letter or digit at both ends, such as 'large'
                  rule: self.matches('^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$')
                - message: 'values that start with QUERYERROR are reserved for failed
                    queries: use another value'
                  rule: '!self.startsWith(''QUERYERROR'')'
                - message: 'labelValue is immutable: create a rule with the new value,
                    then delete this one'
                  rule: self == oldSelf
              query:
                description: |-
                  query is a jq program (gojq's dialect) that runs on each Agent's .status.inventory.
                  An Agent matches when it gives exactly one true. For example ".cpu.count >= 32". At most 16 KiB.
                type: string
                x-kubernetes-validations:
                - message: 'the query is empty: write a jq test such as ''.cpu.count
                    >= 32'', or ''true'' to match every Agent'
                  rule: self.trim() != ''
                - message: 'the query is over 16 KiB: split it into several rules
                    with the same key and value'
                  rule: size(bytes(self)) <= 16384
            required:
            - labelKey
            - labelValue
            - query
            type: object
          status:
            default: {}
            description: AgentClassificationStatus is what the controller found for
              a rule of either kind.
            properties:
              conditions:
                description: conditions are Ready, QueryErrors, QueryWarnings and
                  LabelConflict.
                items:
                  description: |-
                    Condition represents the state of the operator's
                    reconciliation functionality.
                  properties:
                    lastHeartbeatTime:
                      format: date-time
                      type: string
                    lastTransitionTime:
                      format: date-time
                      type: string
                    message:
                      type: string
                    reason:
                      type: string
                    status:
                      type: string
                    type:
                      description: ConditionType is the state of the operator's reconciliation
                        functionality.
                      type: string
                  required:
                  - status
                  - type
                  type: object
                type: array
              errorCount:
                description: errorCount is the number of Agents on which this rule's
                  own query failed.
                type: integer
              matchedCount:
                description: matchedCount is the number of Agents that the rule matches
                  and that carry its label.
                type: integer
              observedGeneration:
                default: -1
                description: |-
                  observedGeneration is the generation of the rule that the Ready condition describes.
                  It is -1 until the controller has seen the rule, so that Flux and other users of kstatus wait.
                format: int64
                type: integer
              shadowedCount:
                description: |-
                  shadowedCount is the number of Agents that the rule matches, where another rule, a pin or someone else
                  gives the key another value.
                type: integer
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
