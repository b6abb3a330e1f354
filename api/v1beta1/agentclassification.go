package v1beta1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// AgentClassificationSpec says which label to give to which Agents. It has the same fields as
// assisted-service's, which drops any other when it rewrites a rule.
type AgentClassificationSpec struct {
	// labelKey is the name of the label, which Agents get as
	// agentclassification.agent-install.openshift.io/<labelKey>. For example "size".
	// It is 1 to 63 letters, digits, '-', '_' or '.', with a letter or digit at both ends. It cannot be changed.
	// +kubebuilder:validation:XValidation:rule="self.matches('^[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$')",message="use 1 to 63 letters, digits, '-', '_' or '.', with a letter or digit at both ends and no prefix or '/', such as 'size'"
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="labelKey is immutable: create a rule with the new key, then delete this one"
	// +required
	LabelKey string `json:"labelKey"`

	// labelValue is the value that matching Agents get. For example "large".
	// It is empty, or up to 63 letters, digits, '-', '_' or '.', with a letter or digit at both ends.
	// It cannot start with QUERYERROR, and cannot be changed.
	// +kubebuilder:validation:XValidation:rule="self.matches('^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$')",message="use at most 63 letters, digits, '-', '_' or '.', with a letter or digit at both ends, such as 'large'"
	// +kubebuilder:validation:XValidation:rule="!self.startsWith('QUERYERROR')",message="values that start with QUERYERROR are reserved for failed queries: use another value"
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="labelValue is immutable: create a rule with the new value, then delete this one"
	// +required
	LabelValue string `json:"labelValue"`

	// query is a jq program (gojq's dialect) that runs on each Agent's .status.inventory.
	// An Agent matches when it gives exactly one true. For example ".cpu.count >= 32". At most 16 KiB.
	// +kubebuilder:validation:XValidation:rule="self.trim() != ''",message="the query is empty: write a jq test such as '.cpu.count >= 32', or 'true' to match every Agent"
	// +kubebuilder:validation:XValidation:rule="size(bytes(self)) <= 16384",message="the query is over 16 KiB: split it into several rules with the same key and value"
	// +required
	Query string `json:"query"`
}

// AgentClassification labels the Agents in its namespace whose hardware inventory matches a jq query.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:metadata:annotations="argocd.argoproj.io/sync-options=Prune=false,Delete=false"
// +kubebuilder:printcolumn:name="Key",type=string,JSONPath=`.spec.labelKey`
// +kubebuilder:printcolumn:name="Value",type=string,JSONPath=`.spec.labelValue`
// +kubebuilder:printcolumn:name="Matched",type=integer,JSONPath=`.status.matchedCount`
// +kubebuilder:printcolumn:name="Errors",type=integer,JSONPath=`.status.errorCount`
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Shadowed",type=integer,priority=1,JSONPath=`.status.shadowedCount`
// +kubebuilder:printcolumn:name="Reason",type=string,priority=1,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
type AgentClassification struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// +required
	Spec AgentClassificationSpec `json:"spec"`
	// +kubebuilder:default={}
	// +optional
	Status AgentClassificationStatus `json:"status,omitzero"`
}

// GetStatus implements Classification.
func (c *AgentClassification) GetStatus() *AgentClassificationStatus { return &c.Status }

// AgentClassificationList is a list of AgentClassifications.
// +kubebuilder:object:root=true
type AgentClassificationList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []AgentClassification `json:"items"`
}
