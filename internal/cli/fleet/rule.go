package fleet

import (
	"github.com/agent-classifier/agent-classifier/internal/classify"
)

// RuleRef names a rule in a result, with the label that it gives.
type RuleRef struct {
	Kind       string `json:"kind"`
	Namespace  string `json:"namespace,omitempty"`
	Name       string `json:"name"`
	LabelKey   string `json:"labelKey"`
	LabelValue string `json:"labelValue,omitempty"`
	ValueQuery string `json:"valueQuery,omitempty"`
	Priority   int32  `json:"priority,omitzero"`
}

// RefOf names a rule.
func RefOf(rule *classify.Rule) RuleRef {
	return RuleRef{
		Kind: rule.Kind(), Namespace: rule.Namespace, Name: rule.Name,
		LabelKey: rule.Key, LabelValue: rule.Value, ValueQuery: rule.ValueQuery, Priority: rule.Priority,
	}
}

// Label is key=value, with * for a computed value.
func (r RuleRef) Label() string {
	if r.ValueQuery != "" {
		return r.LabelKey + "=*"
	}
	return r.LabelKey + "=" + r.LabelValue
}

// Hold says why a rule's spec is not in force.
type Hold struct {
	Reason string `json:"reason"`
	// Message has the cause, what is in force, and the way out.
	Message string `json:"message"`
}

// HoldOf is nil unless the rule stands in for a spec that is held.
func HoldOf(rule *classify.Rule) *Hold {
	if rule.Hold == nil || rule.Deleting {
		return nil
	}
	return &Hold{Reason: rule.Hold.Reason, Message: rule.Title() + " is held, " + rule.Hold.Why}
}
