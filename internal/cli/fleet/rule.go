package fleet

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/classify"
)

// Rule is a rule with what is known about it.
type Rule struct {
	*classify.Rule

	// NamespaceSelector and AgentSelector are as written, for people to read.
	NamespaceSelector, AgentSelector *metav1.LabelSelector
	// Source is the file of a rule that is yet to be applied.
	Source string
	// Stopped says that it is too expensive, and so fails on every Agent.
	Stopped bool
}

func ruleOf(object v1beta1.Classification) Rule {
	rule := Rule{Rule: classify.RuleOf(object), Stopped: v1beta1.IsStopped(object)}
	if clusterWide, ok := object.(*v1beta1.ClusterAgentClassification); ok {
		rule.NamespaceSelector, rule.AgentSelector = clusterWide.Spec.NamespaceSelector, clusterWide.Spec.AgentSelector
	}
	return rule
}

// Title tells a rule from all others: it is namespace/name, or the bare name of a cluster-wide one.
func Title(rule *classify.Rule) string { return strings.TrimPrefix(rule.ID().String(), "/") }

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
