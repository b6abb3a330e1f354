package v1beta1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// ClusterAgentClassificationSpec says which label to give to which Agents, in any namespace.
// +kubebuilder:validation:XValidation:rule="has(self.labelValue) != has(self.valueQuery)",message="set exactly one of labelValue (a fixed value) and valueQuery (a computed one)"
// +kubebuilder:validation:XValidation:rule="has(self.labelValue) == has(oldSelf.labelValue)",message="the choice between labelValue and valueQuery is immutable: create a new rule, then delete this one"
type ClusterAgentClassificationSpec struct {
	// target is the kind of host to label: Agent, or Metal3's BareMetalHost. It cannot be changed.
	// For a BareMetalHost, all that is said here of Agents holds too, and a query's input is its hardware details.
	// +kubebuilder:validation:Enum=Agent;BareMetalHost
	// +kubebuilder:default=Agent
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="target is immutable: create a rule with the new target, then delete this one"
	// +optional
	Target string `json:"target,omitempty"`

	// labelKey is the name of the label. One such as "size" becomes agentclassification.agent-install.openshift.io/size.
	// One with a prefix of your own, such as "example.com/size", is used as it is, and a value that someone else has set stays.
	// The name is 1 to 63 letters, digits, '-', '_' or '.', with a letter or digit at both ends. It cannot be changed.
	// A prefix has at most 202 characters, and is not in or below openshift.io, metal3.io, kubernetes.io, k8s.io, x-k8s.io,
	// open-cluster-management.io, argoproj.io, fluxcd.io, velero.io or helm.sh.
	// +kubebuilder:validation:XValidation:rule="self.matches('^([^/]*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$')",message="use 1 to 63 letters, digits, '-', '_' or '.', with a letter or digit at both ends, such as 'size' or 'example.com/size'"
	// +kubebuilder:validation:XValidation:rule="!self.contains('/') || self.matches('^[^/]{1,202}/') && self.matches('^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/')",message="the prefix has to be a domain name in lower case of at most 202 characters, as in 'example.com/size'"
	// +kubebuilder:validation:XValidation:rule="!self.matches('^([^/]*[.])?((openshift|metal3|kubernetes|k8s|x-k8s|open-cluster-management|argoproj|fluxcd|velero)[.]io|helm[.]sh)/')",message="other controllers own this prefix: use a domain of your own, or no prefix for agentclassification.agent-install.openshift.io"
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="labelKey is immutable: create a rule with the new key, then delete this one"
	// +required
	LabelKey string `json:"labelKey"`

	// labelValue is the value that matching Agents get. For example "large". Set either it or valueQuery.
	// It is empty, or up to 63 letters, digits, '-', '_' or '.', with a letter or digit at both ends.
	// It cannot start with QUERYERROR, and cannot be changed.
	// +kubebuilder:validation:XValidation:rule="self.matches('^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$')",message="use at most 63 letters, digits, '-', '_' or '.', with a letter or digit at both ends, such as 'large'"
	// +kubebuilder:validation:XValidation:rule="!self.startsWith('QUERYERROR')",message="values that start with QUERYERROR are reserved for failed queries: use another value"
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="labelValue is immutable: create a rule with the new value, then delete this one"
	// +optional
	LabelValue *string `json:"labelValue,omitempty"`

	// valueQuery is a jq program that computes the value for each Agent that query matches.
	// For example "$host.system.vendor". A string, number or boolean is made into a legal label value,
	// and null means no match. Set either it or labelValue. At most 16 KiB.
	// +kubebuilder:validation:XValidation:rule="self.trim() != ''",message="the valueQuery is empty: write a jq program such as '.cpu.architecture', or use labelValue"
	// +kubebuilder:validation:XValidation:rule="size(bytes(self)) <= 16384",message="the valueQuery is over 16 KiB: split it into several rules with the same key"
	// +optional
	ValueQuery string `json:"valueQuery,omitempty"`

	// query is a jq program (gojq's dialect) that runs on each Agent's .status.inventory, with its hardware in $host.
	// An Agent matches when it gives exactly one true. For example "$host.memory.gib >= 256", or "true" for all.
	// At most 16 KiB.
	// +kubebuilder:validation:XValidation:rule="self.trim() != ''",message="the query is empty: write a jq test such as '.cpu.count >= 32', or 'true' to match every Agent"
	// +kubebuilder:validation:XValidation:rule="size(bytes(self)) <= 16384",message="the query is over 16 KiB: split it into several rules with the same key and value"
	// +required
	Query string `json:"query"`

	// priority orders the rules of one key: the highest at which a rule matches or fails decides.
	// Unset means 0, the priority of every AgentClassification, so -1 makes a default that a namespace can override.
	// +optional
	Priority int32 `json:"priority,omitempty"`

	// namespaceSelector limits the rule to Agents in namespaces with these labels. Unset means all namespaces.
	// +kubebuilder:validation:XValidation:rule="!has(self.matchLabels) || self.matchLabels.all(k, !k.startsWith('agentclassification.agent-install.openshift.io/'))",message="a rule cannot select by a classification label: put that test in the query"
	// +kubebuilder:validation:XValidation:rule="!has(self.matchExpressions) || self.matchExpressions.all(e, !e.key.startsWith('agentclassification.agent-install.openshift.io/'))",message="a rule cannot select by a classification label: put that test in the query"
	// +optional
	NamespaceSelector *metav1.LabelSelector `json:"namespaceSelector,omitempty"`

	// agentSelector limits the rule to Agents with these labels. Unset means all Agents.
	// It cannot name a label that a rule gives, since rules could then feed each other in a loop.
	// +kubebuilder:validation:XValidation:rule="!has(self.matchLabels) || self.matchLabels.all(k, !k.startsWith('agentclassification.agent-install.openshift.io/'))",message="a rule cannot select by a classification label: put that test in the query"
	// +kubebuilder:validation:XValidation:rule="!has(self.matchExpressions) || self.matchExpressions.all(e, !e.key.startsWith('agentclassification.agent-install.openshift.io/'))",message="a rule cannot select by a classification label: put that test in the query"
	// +optional
	AgentSelector *metav1.LabelSelector `json:"agentSelector,omitempty"`

	// maxChanged holds a new spec that would change the label of more Agents than this, until it is approved.
	// It is a number such as 20, or a percentage of the Agents in scope, rounded up, such as "10%". Unset means no limit.
	// While the rule has nothing in force, an Agent that only gains the label does not count.
	// +kubebuilder:validation:XIntOrString
	// +kubebuilder:validation:XValidation:rule="type(self) == int ? self >= 0 && self <= 2147483647 : self.matches('^(100|[1-9]?[0-9])%$')",message="use a whole number such as 20, without quotes, or a percentage from 0% to 100%"
	// +optional
	MaxChanged *intstr.IntOrString `json:"maxChanged,omitempty"`
}

// InForce is a spec that has passed its trial, without the fields that cannot be edited.
type InForce struct {
	// generation is that of the rule when it had this spec.
	Generation int64 `json:"generation"`
	// query is as in that spec, as are the other fields.
	Query string `json:"query"`
	// +optional
	ValueQuery string `json:"valueQuery,omitempty"`
	// +optional
	Priority int32 `json:"priority,omitempty"`
	// +optional
	NamespaceSelector *metav1.LabelSelector `json:"namespaceSelector,omitempty"`
	// +optional
	AgentSelector *metav1.LabelSelector `json:"agentSelector,omitempty"`
}

// ClusterAgentClassificationStatus adds what holds, $host and computed values need to the status that both kinds have.
type ClusterAgentClassificationStatus struct {
	AgentClassificationStatus `json:",inline"`

	// inForce is the spec that labels Agents, and that the counts are about. While a new spec is held, it is the last good one.
	// +optional
	InForce *InForce `json:"inForce,omitempty"`

	// approvalToken is a short hash of the spec. To let a spec that is held with WouldFail or TooManyChanges into force,
	// copy it into the annotation agentclassification.agent-install.openshift.io/approve.
	// +optional
	ApprovalToken string `json:"approvalToken,omitempty"`

	// waitingCount is the number of Agents in scope whose $host is not known just now, as after a bind. Their label stays as it is.
	// +optional
	WaitingCount int `json:"waitingCount,omitempty"`

	// values are those that a valueQuery has given, the commonest first. It has at most 32.
	// +listType=atomic
	// +optional
	Values []ValueCount `json:"values,omitempty"`

	// omittedValues is the number of rarer values that values leaves out.
	// +optional
	OmittedValues int `json:"omittedValues,omitempty"`
}

// ValueCount is about one value of a computed label.
type ValueCount struct {
	Value string `json:"value"`
	// count is the number of Agents that carry it, those that are waiting included.
	Count int `json:"count"`
	// claimable is the number of them that a NodePool could take now.
	Claimable int `json:"claimable"`
}

// ClusterAgentClassification labels the Agents in every selected namespace whose hardware inventory matches a jq query.
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster
// +kubebuilder:subresource:status
// +kubebuilder:metadata:annotations="argocd.argoproj.io/sync-options=Prune=false,Delete=false"
// +kubebuilder:printcolumn:name="Key",type=string,JSONPath=`.spec.labelKey`
// +kubebuilder:printcolumn:name="Value",type=string,JSONPath=`.spec.labelValue`
// +kubebuilder:printcolumn:name="Priority",type=integer,JSONPath=`.spec.priority`
// +kubebuilder:printcolumn:name="Matched",type=integer,JSONPath=`.status.matchedCount`
// +kubebuilder:printcolumn:name="Errors",type=integer,JSONPath=`.status.errorCount`
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Shadowed",type=integer,priority=1,JSONPath=`.status.shadowedCount`
// +kubebuilder:printcolumn:name="Generation",type=integer,priority=1,JSONPath=`.metadata.generation`
// +kubebuilder:printcolumn:name="In-Force",type=integer,priority=1,JSONPath=`.status.inForce.generation`
// +kubebuilder:printcolumn:name="Waiting",type=integer,priority=1,JSONPath=`.status.waitingCount`
// +kubebuilder:printcolumn:name="Target",type=string,priority=1,JSONPath=`.spec.target`
type ClusterAgentClassification struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// +required
	Spec ClusterAgentClassificationSpec `json:"spec"`
	// +kubebuilder:default={}
	// +optional
	Status ClusterAgentClassificationStatus `json:"status,omitzero"`
}

// GetStatus implements Classification.
func (c *ClusterAgentClassification) GetStatus() *AgentClassificationStatus {
	return &c.Status.AgentClassificationStatus
}

// ClusterAgentClassificationList is a list of ClusterAgentClassifications.
// +kubebuilder:object:root=true
type ClusterAgentClassificationList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []ClusterAgentClassification `json:"items"`
}
