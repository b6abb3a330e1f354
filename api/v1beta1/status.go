package v1beta1

import (
	conditionsv1 "github.com/openshift/custom-resource-status/conditions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// QueryErrorsCondition is true when the rule's query fails on some Agent.
const (
	QueryErrorsCondition conditionsv1.ConditionType = "QueryErrors"

	QueryNoErrorsReason  string = "NoQueryErrors"
	QueryHasErrorsReason string = "HasQueryErrors"
)

// ReadyCondition is true when this generation is sound and applied to every Agent in scope.
const (
	ReadyCondition conditionsv1.ConditionType = "Ready"

	AppliedReason           string = "Applied"
	ProgressingReason       string = "Progressing"
	InvalidQueryReason      string = "InvalidQuery"
	InvalidLabelReason      string = "InvalidLabel"
	InvalidSelectorReason   string = "InvalidSelector"
	QueryTooExpensiveReason string = "QueryTooExpensive"
	UnknownFieldReason      string = "UnknownField"
	UnknownValueReason      string = "UnknownValue"
	WouldFailReason         string = "WouldFail"
	TooManyChangesReason    string = "TooManyChanges"
	NotPortableReason       string = "NotPortable"
	TooManyRulesReason      string = "TooManyRules"
	StalledReason           string = "Stalled"
	WriteFailedReason       string = "WriteFailed"
	DeletingReason          string = "Deleting"
)

// QueryWarningsCondition is true when the query runs, but cannot mean what its author meant.
// Its reason is then that of the first finding.
const (
	QueryWarningsCondition conditionsv1.ConditionType = "QueryWarnings"

	NoWarningsReason string = "NoWarnings"
	NotBooleanReason string = "NotBoolean"
)

// LabelConflictCondition is true when only the name decided between this rule and another value,
// when another writer keeps undoing the label, or when someone else has given a key of the user's own another value.
const (
	LabelConflictCondition conditionsv1.ConditionType = "LabelConflict"

	NoConflictReason   string = "NoConflict"
	TiedWithRuleReason string = "TiedWithRule"
	ContestedReason    string = "Contested"
	ForeignValueReason string = "ForeignValue"
)

// AgentClassificationStatus is what the controller found for a rule of either kind.
type AgentClassificationStatus struct {
	// matchedCount is the number of Agents that the rule matches and that carry its label.
	// +optional
	MatchedCount int `json:"matchedCount"`

	// errorCount is the number of Agents on which this rule's own query failed.
	// +optional
	ErrorCount int `json:"errorCount"`

	// shadowedCount is the number of Agents that the rule matches, where another rule, a pin or someone else
	// gives the key another value.
	// +optional
	ShadowedCount int `json:"shadowedCount"`

	// observedGeneration is the generation of the rule that the Ready condition describes.
	// It is -1 until the controller has seen the rule, so that Flux and other users of kstatus wait.
	// +kubebuilder:default=-1
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// conditions are Ready, QueryErrors, QueryWarnings and LabelConflict.
	// +optional
	Conditions []conditionsv1.Condition `json:"conditions,omitempty"`
}

// Classification is an AgentClassification or a ClusterAgentClassification.
// +kubebuilder:object:generate=false
type Classification interface {
	metav1.Object
	runtime.Object
	GetStatus() *AgentClassificationStatus
}
