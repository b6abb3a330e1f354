---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    controller-gen.kubebuilder.io/version: v0.23.0
  name: clusteragentclassifications.agent-install.openshift.io
spec:
  group: agent-install.openshift.io
  names:
    kind: ClusterAgentClassification
    listKind: ClusterAgentClassificationList
    plural: clusteragentclassifications
    singular: clusteragentclassification
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.labelKey
      name: Key
      type: string
    - jsonPath: .spec.labelValue
      name: Value
      type: string
    - jsonPath: .spec.priority
      name: Priority
      type: integer
    - jsonPath: .status.matchedCount
      name: Matched
      type: integer
    - jsonPath: .status.errorCount
      name: Errors
      type: integer
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.shadowedCount
      name: Shadowed
      priority: 1
      type: integer
    - jsonPath: .metadata.generation
      name: Generation
      priority: 1
      type: integer
    - jsonPath: .status.inForce.generation
      name: In-Force
      priority: 1
      type: integer
    - jsonPath: .status.waitingCount
      name: Waiting
      priority: 1
      type: integer
    - jsonPath: .spec.target
      name: Target
      priority: 1
      type: string
    name: v1beta1
    schema:
      openAPIV3Schema:
        description: ClusterAgentClassification labels the Agents in every selected
          namespace whose hardware inventory matches a jq query.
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
            description: ClusterAgentClassificationSpec says which label to give to
              which Agents, in any namespace.
            properties:
              agentSelector:
                description: |-
                  agentSelector limits the rule to Agents with these labels. Unset means all Agents.
                  It cannot name a label that a rule gives, since rules could then feed each other in a loop.
                properties:
                  matchExpressions:
                    description: matchExpressions is a list of label selector requirements.
                      The requirements are ANDed.
                    items:
                      description: |-
                        A label selector requirement is a selector that contains values, a key, and an operator that
                        relates the key and values.
                      properties:
                        key:
                          description: key is the label key that the selector applies
                            to.
                          type: string
                        operator:
                          description: |-
                            operator represents a key's relationship to a set of values.
                            Valid operators are In, NotIn, Exists and DoesNotExist.
                          type: string
                        values:
                          description: |-
                            values is an array of string values. If the operator is In or NotIn,
                            the values array must be non-empty. If the operator is Exists or DoesNotExist,
                            the values array must be empty. This array is replaced during a strategic
                            merge patch.
                          items:
                            type: string
                          type: array
                          x-kubernetes-list-type: atomic
                      required:
                      - key
                      - operator
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  matchLabels:
                    additionalProperties:
                      type: string
                    description: |-
                      matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                      map is equivalent to an element of matchExpressions, whose key field is "key", the
                      operator is "In", and the values array contains only "value". The requirements are ANDed.
                    type: object
                type: object
                x-kubernetes-map-type: atomic
                x-kubernetes-validations:
                - message: 'a rule cannot select by a classification label: put that
                    test in the query'
                  rule: '!has(self.matchLabels) || self.matchLabels.all(k, !k.startsWith(''agentclassification.agent-install.openshift.io/''))'
                - message: 'a rule cannot select by a classification label: put that
                    test in the query'
                  rule: '!has(self.matchExpressions) || self.matchExpressions.all(e,
                    !e.key.startsWith(''agentclassification.agent-install.openshift.io/''))'
              labelKey:
                description: |-
                  labelKey is the name of the label. One such as "size" becomes agentclassification.agent-install.openshift.io/size.
                  One with a prefix of your own, such as "example.com/size", is used as it is, and a value that someone else has set stays.
                  The name is 1 to 63 letters, digits, '-', '_' or '.', with a letter or digit at both ends. It cannot be changed.
                  A prefix has at most 202 characters, and is not in or below openshift.io, metal3.io, kubernetes.io, k8s.io, x-k8s.io,
                  open-cluster-management.io, argoproj.io, fluxcd.io, velero.io or helm.sh.
                type: string
                x-kubernetes-validations:
                - message: use 1 to 63 letters, digits, '-', '_' or '.', with a letter
                    or digit at both ends, such as 'size' or 'example.com/size'
                  rule: self.matches('^([^/]*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$')
                - message: the prefix has to be a domain name in lower case of at
                    most 202 characters, as in 'example.com/size'
                  rule: '!self.contains(''/'') || self.matches(''^[^/]{1,202}/'')
                    && self.matches(''^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/'')'
                - message: 'other controllers own this prefix: use a domain of your
                    own, or no prefix for agentclassification.agent-install.openshift.io'
                  rule: '!self.matches(''^([^/]*[.])?((openshift|metal3|kubernetes|k8s|x-k8s|open-cluster-management|argoproj|fluxcd|velero)[.]io|helm[.]sh)/'')'
                - message: 'labelKey is immutable: create a rule with the new key,
                    then delete this one'
                  rule: self == oldSelf
              labelValue:
                description: |-
                  labelValue is the value that matching Agents get. For example "large". Set either it or valueQuery.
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
              maxChanged:
                anyOf:
                - type: integer
                - type: string
                description: |-
                  maxChanged holds a new spec that would change the label of more Agents than this, until it is approved.
                  It is a number such as 20, or a percentage of the Agents in scope, rounded up, such as "10%". Unset means no limit.
                  While the rule has nothing in force, an Agent that only gains the label does not count.
                x-kubernetes-int-or-string: true
                x-kubernetes-validations:
                - message: use a whole number such as 20, without quotes, or a percentage
                    from 0% to 100%
                  rule: 'type(self) == int ? self >= 0 && self <= 2147483647 : self.matches(''^(100|[1-9]?[0-9])%$'')'
              namespaceSelector:
                description: namespaceSelector limits the rule to Agents in namespaces
                  with these labels. Unset means all namespaces.
                properties:
                  matchExpressions:
                    description: matchExpressions is a list of label selector requirements.
                      The requirements are ANDed.
                    items:
                      description: |-
                        A label selector requirement is a selector that contains values, a key, and an operator that
                        relates the key and values.
                      properties:
                        key:
                          description: key is the label key that the selector applies
                            to.
                          type: string
                        operator:
                          description: |-
                            operator represents a key's relationship to a set of values.
                            Valid operators are In, NotIn, Exists and DoesNotExist.
                          type: string
                        values:
                          description: |-
                            values is an array of string values. If the operator is In or NotIn,
                            the values array must be non-empty. If the operator is Exists or DoesNotExist,
                            the values array must be empty. This array is replaced during a strategic
                            merge patch.
                          items:
                            type: string
                          type: array
                          x-kubernetes-list-type: atomic
                      required:
                      - key
                      - operator
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  matchLabels:
                    additionalProperties:
                      type: string
                    description: |-
                      matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                      map is equivalent to an element of matchExpressions, whose key field is "key", the
                      operator is "In", and the values array contains only "value". The requirements are ANDed.
                    type: object
                type: object
                x-kubernetes-map-type: atomic
                x-kubernetes-validations:
                - message: 'a rule cannot select by a classification label: put that
                    test in the query'
                  rule: '!has(self.matchLabels) || self.matchLabels.all(k, !k.startsWith(''agentclassification.agent-install.openshift.io/''))'
                - message: 'a rule cannot select by a classification label: put that
                    test in the query'
                  rule: '!has(self.matchExpressions) || self.matchExpressions.all(e,
                    !e.key.startsWith(''agentclassification.agent-install.openshift.io/''))'
              priority:
                description: |-
                  priority orders the rules of one key: the highest at which a rule matches or fails decides.
                  Unset means 0, the priority of every AgentClassification, so -1 makes a default that a namespace can override.
                format: int32
                type: integer
              query:
                description: |-
                  query is a jq program (gojq's dialect) that runs on each Agent's .status.inventory, with its hardware in $host.
                  An Agent matches when it gives exactly one true. For example "$host.memory.gib >= 256", or "true" for all.
                  At most 16 KiB.
                type: string
                x-kubernetes-validations:
                - message: 'the query is empty: write a jq test such as ''.cpu.count
                    >= 32'', or ''true'' to match every Agent'
                  rule: self.trim() != ''
                - message: 'the query is over 16 KiB: split it into several rules
                    with the same key and value'
                  rule: size(bytes(self)) <= 16384
              target:
                default: Agent
                description: |-
                  target is the kind of host to label: Agent, or Metal3's BareMetalHost. It cannot be changed.
                  For a BareMetalHost, all that is said here of Agents holds too, and a query's input is its hardware details.
                enum:
                - Agent
                - BareMetalHost
                type: string
                x-kubernetes-validations:
                - message: 'target is immutable: create a rule with the new target,
                    then delete this one'
                  rule: self == oldSelf
              valueQuery:
                description: |-
                  valueQuery is a jq program that computes the value for each Agent that query matches.
                  For example "$host.system.vendor". A string, number or boolean is made into a legal label value,
                  and null means no match. Set either it or labelValue. At most 16 KiB.
                type: string
                x-kubernetes-validations:
                - message: 'the valueQuery is empty: write a jq program such as ''.cpu.architecture'',
                    or use labelValue'
                  rule: self.trim() != ''
                - message: 'the valueQuery is over 16 KiB: split it into several rules
                    with the same key'
                  rule: size(bytes(self)) <= 16384
            required:
            - labelKey
            - query
            type: object
            x-kubernetes-validations:
            - message: set exactly one of labelValue (a fixed value) and valueQuery
                (a computed one)
              rule: has(self.labelValue) != has(self.valueQuery)
            - message: 'the choice between labelValue and valueQuery is immutable:
                create a new rule, then delete this one'
              rule: has(self.labelValue) == has(oldSelf.labelValue)
          status:
            default: {}
            description: ClusterAgentClassificationStatus adds what holds, $host and
              computed values need to the status that both kinds have.
            properties:
              approvalToken:
                description: |-
                  approvalToken is a short hash of the spec. To let a spec that is held with WouldFail or TooManyChanges into force,
                  copy it into the annotation agentclassification.agent-install.openshift.io/approve.
                type: string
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
              inForce:
                description: inForce is the spec that labels Agents, and that the
                  counts are about. While a new spec is held, it is the last good
                  one.
                properties:
                  agentSelector:
                    description: |-
                      A label selector is a label query over a set of resources. The result of matchLabels and
                      matchExpressions are ANDed. An empty label selector matches all objects. A null
                      label selector matches no objects.
                    properties:
                      matchExpressions:
                        description: matchExpressions is a list of label selector
                          requirements. The requirements are ANDed.
                        items:
                          description: |-
                            A label selector requirement is a selector that contains values, a key, and an operator that
                            relates the key and values.
                          properties:
                            key:
                              description: key is the label key that the selector
                                applies to.
                              type: string
                            operator:
                              description: |-
                                operator represents a key's relationship to a set of values.
                                Valid operators are In, NotIn, Exists and DoesNotExist.
                              type: string
                            values:
                              description: |-
                                values is an array of string values. If the operator is In or NotIn,
                                the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                the values array must be empty. This array is replaced during a strategic
                                merge patch.
                              items:
                                type: string
                              type: array
                              x-kubernetes-list-type: atomic
                          required:
                          - key
                          - operator
                          type: object
                        type: array
                        x-kubernetes-list-type: atomic
                      matchLabels:
                        additionalProperties:
                          type: string
                        description: |-
                          matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                          map is equivalent to an element of matchExpressions, whose key field is "key", the
                          operator is "In", and the values array contains only "value". The requirements are ANDed.
                        type: object
                    type: object
                    x-kubernetes-map-type: atomic
                  generation:
                    description: generation is that of the rule when it had this spec.
                    format: int64
                    type: integer
                  namespaceSelector:
                    description: |-
                      A label selector is a label query over a set of resources. The result of matchLabels and
                      matchExpressions are ANDed. An empty label selector matches all objects. A null
                      label selector matches no objects.
                    properties:
                      matchExpressions:
                        description: matchExpressions is a list of label selector
                          requirements. The requirements are ANDed.
                        items:
                          description: |-
                            A label selector requirement is a selector that contains values, a key, and an operator that
                            relates the key and values.
                          properties:
                            key:
                              description: key is the label key that the selector
                                applies to.
                              type: string
                            operator:
                              description: |-
                                operator represents a key's relationship to a set of values.
                                Valid operators are In, NotIn, Exists and DoesNotExist.
                              type: string
                            values:
                              description: |-
                                values is an array of string values. If the operator is In or NotIn,
                                the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                the values array must be empty. This array is replaced during a strategic
                                merge patch.
                              items:
                                type: string
                              type: array
                              x-kubernetes-list-type: atomic
                          required:
                          - key
                          - operator
                          type: object
                        type: array
                        x-kubernetes-list-type: atomic
                      matchLabels:
                        additionalProperties:
                          type: string
                        description: |-
                          matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                          map is equivalent to an element of matchExpressions, whose key field is "key", the
                          operator is "In", and the values array contains only "value". The requirements are ANDed.
                        type: object
                    type: object
                    x-kubernetes-map-type: atomic
                  priority:
                    format: int32
                    type: integer
                  query:
                    description: query is as in that spec, as are the other fields.
                    type: string
                  valueQuery:
                    type: string
                required:
                - generation
                - query
                type: object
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
              omittedValues:
                description: omittedValues is the number of rarer values that values
                  leaves out.
                type: integer
              shadowedCount:
                description: |-
                  shadowedCount is the number of Agents that the rule matches, where another rule, a pin or someone else
                  gives the key another value.
                type: integer
              values:
                description: values are those that a valueQuery has given, the commonest
                  first. It has at most 32.
                items:
                  description: ValueCount is about one value of a computed label.
                  properties:
                    claimable:
                      description: claimable is the number of them that a NodePool
                        could take now.
                      type: integer
                    count:
                      description: count is the number of Agents that carry it, those
                        that are waiting included.
                      type: integer
                    value:
                      type: string
                  required:
                  - claimable
                  - count
                  - value
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              waitingCount:
                description: waitingCount is the number of Agents in scope whose $host
                  is not known just now, as after a bind. Their label stays as it
                  is.
                type: integer
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
