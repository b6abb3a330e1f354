// Package classify is the decision: which labels an Agent should carry, given the rules in scope and their verdicts.
// The controller, the webhook and the command line all call it. It has no client and no clock, and runs no query.
package classify

import (
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
)

// Rule is an AgentClassification or, with no namespace, a ClusterAgentClassification.
type Rule struct {
	Namespace, Name string
	// Key is the label's name, without the prefix.
	Key string
	// Value is the label's value, unless the rule is Computed.
	Value string
	Program
	Priority    int32
	Overridable bool
	Deleting    bool
	// Faults lists what is illegal in the key, value and selectors. A rule with a fault covers no Agent.
	Faults []Fault

	namespaces, agents labels.Selector
}

// Program is all of a rule that its verdicts depend on.
type Program struct{ Query, ValueQuery string }

// Computed reports whether a query gives the label's value.
func (p Program) Computed() bool { return p.ValueQuery != "" }

// RuleOf reads a rule of either kind.
func RuleOf(object v1beta1.Classification) *Rule {
	rule := &Rule{
		Name:        object.GetName(),
		Overridable: object.GetAnnotations()[v1beta1.OverridableAnnotation] == "true",
		Deleting:    object.GetDeletionTimestamp() != nil,
	}
	switch object := object.(type) {
	case *v1beta1.AgentClassification:
		rule.Namespace = object.Namespace
		rule.read(v1beta1.ClusterAgentClassificationSpec{
			LabelKey: object.Spec.LabelKey, LabelValue: &object.Spec.LabelValue, Query: object.Spec.Query,
		})
	case *v1beta1.ClusterAgentClassification:
		rule.read(object.Spec)
	}
	return rule
}

func (r *Rule) read(spec v1beta1.ClusterAgentClassificationSpec) {
	r.Key, r.Priority = spec.LabelKey, spec.Priority
	r.Program = Program{Query: spec.Query, ValueQuery: spec.ValueQuery}
	r.note(v1beta1.InvalidLabelReason, "labelKey", checkKey(r.Key))
	if spec.LabelValue != nil {
		r.Value = *spec.LabelValue
		r.note(v1beta1.InvalidLabelReason, "labelValue", checkValue(r.Value))
	}
	if r.Computed() == (spec.LabelValue != nil) {
		r.note(v1beta1.InvalidLabelReason, "labelValue", errValueSource)
	}
	r.namespaces = r.selector("namespaceSelector", spec.NamespaceSelector)
	r.agents = r.selector("agentSelector", spec.AgentSelector)
}

func (r *Rule) selector(field string, written *metav1.LabelSelector) labels.Selector {
	selector, err := parseSelector(written)
	if err != nil {
		r.note(v1beta1.InvalidSelectorReason, field, err)
		return labels.Everything()
	}
	return selector
}

func parseSelector(written *metav1.LabelSelector) (labels.Selector, error) {
	if written == nil {
		return labels.Everything(), nil
	}
	selector, err := metav1.LabelSelectorAsSelector(written)
	if err != nil {
		return nil, err
	}
	requirements, _ := selector.Requirements()
	for _, requirement := range requirements {
		if strings.HasPrefix(requirement.Key(), v1beta1.LabelPrefix) {
			return nil, fmt.Errorf("a rule cannot select by the classification label %s: put that test in the query", requirement.Key())
		}
	}
	return selector, nil
}

// ID is unique across both kinds.
func (r *Rule) ID() types.NamespacedName {
	return types.NamespacedName{Namespace: r.Namespace, Name: r.Name}
}

// ClusterWide reports whether the rule is a ClusterAgentClassification.
func (r *Rule) ClusterWide() bool { return r.Namespace == "" }

// Kind is the API kind of the rule.
func (r *Rule) Kind() string {
	if r.ClusterWide() {
		return v1beta1.ClusterAgentClassificationKind
	}
	return v1beta1.AgentClassificationKind
}

// NeedsNamespace reports whether Covers depends on the labels of the host's Namespace.
func (r *Rule) NeedsNamespace() bool { return !r.namespaces.Empty() }

// Covers reports whether the rule is in scope for a host whose Namespace has the given labels.
func (r *Rule) Covers(host *Host, namespace labels.Set) bool {
	return len(r.Faults) == 0 &&
		(r.ClusterWide() || r.Namespace == host.Namespace) &&
		r.namespaces.Matches(namespace) &&
		r.agents.Matches(host.Labels)
}
