// Package classify is the decision: which rules are in force, which labels an Agent should carry by their verdicts, and
// what that adds up to. The controller, the webhook and the command line all call it. It has no client, clock or process.
package classify

import (
	"fmt"
	"slices"
	"strings"
	"time"

	conditionsv1 "github.com/openshift/custom-resource-status/conditions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/query"
)

// Rule is an AgentClassification or, with no namespace, a ClusterAgentClassification. It is shared between goroutines, so it
// is replaced and never changed.
type Rule struct {
	Namespace, Name string
	// UID, Generation and Created are zero for a rule that is yet to be stored.
	UID        types.UID
	Generation int64
	Created    time.Time
	Target     Target
	// Key is the labelKey, which has a prefix only if that is the user's own.
	Key string
	// Value is the label's value, unless the rule is Computed.
	Value string
	Program
	Priority    int32
	Overridable bool
	Deleting    bool
	// Stopped says that it has exceeded its budget too often to be run again.
	Stopped bool
	// Faults lists what is illegal in the key, value and selectors. A rule with a fault covers no Agent.
	Faults []Finding

	NamespaceSelector, AgentSelector labels.Selector

	// Settled says that its status had it as applied when it was read, and OnHub that assisted-service's CRD serves it.
	Settled, OnHub bool
	// Token is a hash of a cluster-wide rule's spec, and Approval the one that its annotation has.
	Token, Approval string
	// HeldBefore is the reason why this spec was held in the object that the rule was restored from, if it was.
	HeldBefore string
	// LastGood is the spec that its status had in force when it was read, if any.
	LastGood *Rule
	// Hold is set on a rule that is in force in the place of the stored one.
	Hold *Hold

	spec v1beta1.ClusterAgentClassificationSpec
}

// Program is all of a rule that its verdicts depend on.
type Program struct {
	Query, ValueQuery string
	Language          query.Language
	ReadsHost         bool
}

// Computed reports whether a query gives the label's value.
func (p Program) Computed() bool { return p.ValueQuery != "" }

// RuleOf reads a rule of either kind.
func RuleOf(object v1beta1.Classification) *Rule {
	rule := &Rule{
		Name: object.GetName(), UID: object.GetUID(), Generation: object.GetGeneration(), Created: object.GetCreationTimestamp().Time,
		Overridable: object.GetAnnotations()[v1beta1.OverridableAnnotation] == "true",
		Deleting:    object.GetDeletionTimestamp() != nil,
	}
	status, reason := object.GetStatus(), ""
	ready := conditionsv1.FindStatusCondition(status.Conditions, v1beta1.ReadyCondition)
	_, namespaced := object.(*v1beta1.AgentClassification)
	rule.OnHub = namespaced && status.ObservedGeneration == 0
	if ready != nil && (rule.OnHub || status.ObservedGeneration == rule.Generation) {
		reason = ready.Reason
	}
	rule.Settled, rule.Stopped = reason == v1beta1.AppliedReason, object.GetAnnotations()[v1beta1.StoppedAnnotation] == rule.Version()
	switch object := object.(type) {
	case *v1beta1.AgentClassification:
		rule.Namespace, rule.Stopped = object.Namespace, rule.Stopped || reason == v1beta1.QueryTooExpensiveReason && !rule.OnHub
		rule.read(v1beta1.ClusterAgentClassificationSpec{
			LabelKey: object.Spec.LabelKey, LabelValue: new(object.Spec.LabelValue), Query: object.Spec.Query,
		})
	case *v1beta1.ClusterAgentClassification:
		rule.read(object.Spec)
		rule.readTrial(object)
	}
	return rule
}

func (r *Rule) read(spec v1beta1.ClusterAgentClassificationSpec) {
	r.spec, r.Key, r.Priority = spec, spec.LabelKey, spec.Priority
	var unknown error
	r.Target, unknown = TargetNamed(spec.Target)
	r.note(v1beta1.InvalidLabelReason, "target", unknown)
	r.Program = Program{Query: spec.Query, ValueQuery: spec.ValueQuery}
	if r.ClusterWide() {
		r.ReadsHost = query.ReadsHost(r.Query) || query.ReadsHost(r.ValueQuery)
		r.note(v1beta1.InvalidLabelReason, "labelKey", checkKey(r.Key))
	} else {
		r.Language = query.Plain
		r.note(v1beta1.InvalidLabelReason, "labelKey", checkNamespacedKey(r.Key))
	}
	if spec.LabelValue != nil {
		r.Value = *spec.LabelValue
		r.note(v1beta1.InvalidLabelReason, "labelValue", checkValue(r.Value))
	}
	if r.Computed() == (spec.LabelValue != nil) {
		r.note(v1beta1.InvalidLabelReason, "labelValue", errValueSource)
	}
	r.note(v1beta1.InvalidLabelReason, "maxChanged", checkLimit(spec.MaxChanged))
	r.NamespaceSelector = r.selector("namespaceSelector", spec.NamespaceSelector)
	r.AgentSelector = r.selector("agentSelector", spec.AgentSelector)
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

// Title tells a rule from all others: it is namespace/name, or the bare name of a cluster-wide one.
func (r *Rule) Title() string { return strings.TrimPrefix(r.ID().String(), "/") }

// Version names one spec of one stored object.
func (r *Rule) Version() string { return fmt.Sprintf("%s/%d", r.UID, r.Generation) }

// SameLineage reports whether two rules of one name are versions of one object that give the same label.
func (r *Rule) SameLineage(other *Rule) bool {
	return r.UID == other.UID && r.Target == other.Target && r.Key == other.Key && r.Value == other.Value
}

// SameSpec reports whether two rules would give the same labels, whatever their metadata.
func (r *Rule) SameSpec(other *Rule) bool {
	return r.Target == other.Target && r.Key == other.Key && r.Value == other.Value && r.Program == other.Program && r.Priority == other.Priority &&
		r.NamespaceSelector.String() == other.NamespaceSelector.String() && r.AgentSelector.String() == other.AgentSelector.String() &&
		slices.Equal(r.Faults, other.Faults)
}

// Stop gives the rule as one that is too expensive to run.
func (r *Rule) Stop() *Rule {
	stopped := *r
	stopped.Stopped = true
	return &stopped
}

func (r *Rule) deleting() *Rule {
	if r.Deleting {
		return r
	}
	deleting := *r
	deleting.Deleting = true
	return &deleting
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

// SelectsBy reports whether the rule's scope depends on a host's label of this key.
func (r *Rule) SelectsBy(key string) bool { return Names(r.AgentSelector, key) }

// NeedsHost reports whether the rule, or the spec that its status had in force, reads $host.
func (r *Rule) NeedsHost() bool { return r.ReadsHost || r.LastGood != nil && r.LastGood.ReadsHost }

// NeedsNamespace reports whether the rule's scope depends on the labels of the host's Namespace.
func (r *Rule) NeedsNamespace() bool { return len(r.Faults) == 0 && !r.NamespaceSelector.Empty() }

func (r *Rule) covers(host *Host, namespace labels.Set) bool {
	return len(r.Faults) == 0 && r.Target == host.Target &&
		(r.ClusterWide() || r.Namespace == host.Namespace) &&
		r.NamespaceSelector.Matches(namespace) &&
		r.AgentSelector.Matches(host.Labels)
}
