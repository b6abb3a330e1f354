// Package status words a rule's counts and conditions. Its messages are bounded, and the same for the same fleet.
// It says when a status is worth a write, and has no client.
package status

import (
	"slices"

	conditionsv1 "github.com/openshift/custom-resource-status/conditions/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/utils/ptr"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/classify"
)

// Result is our own finding on a rule, whatever its stored status says.
type Result struct {
	Generation int64
	// Complete is false while the rule is being applied. Then there are no counts, and Ready is the only condition.
	Complete                   bool
	Matched, Failing, Shadowed int
	// Conditions have no times.
	Conditions []conditionsv1.Condition
	// Token is set for a cluster-wide rule, and so is InForce if the result is Complete and any spec is.
	Token   string
	InForce *v1beta1.InForce
	// Waiting and Values are zero for a namespaced rule.
	Waiting int
	Values  classify.Values
}

// Facts are all that a rule's status is made from.
type Facts struct {
	// Rule is as it is stored. InForce is the same, or what is in force in its place.
	Rule, InForce *classify.Rule
	// Summary is of that. It is not Complete until every Agent in scope has been decided on the rule as it is now.
	classify.Summary
	// Findings are what inspecting the rule has found.
	Findings []classify.Finding
	// Stall says what keeps labels from being written, and Unmarked why the rule's own finalizer cannot be.
	Stall, Unmarked string
	// NoCRD says that the cluster lacks the rule's kind of host.
	NoCRD bool
}

// Of gives the result for a rule.
func Of(f Facts) Result {
	result := Result{Generation: f.Rule.Generation, Token: f.Rule.Token, Conditions: []conditionsv1.Condition{f.ready()}}
	if hold := f.InForce.Hold; hold != nil && hold.Reason == v1beta1.NotPortableReason {
		// The counts are left to assisted-service too.
		return result
	}
	if f.Complete && f.Stall == "" {
		if f.Rule.ClusterWide() && !f.Rule.Deleting {
			result.InForce = f.InForce.InForce()
		}
		result.Complete = true
		result.Matched, result.Failing, result.Shadowed = f.Matched, f.Failing, f.Shadowed
		result.Waiting, result.Values = f.Waiting, f.Values
		result.Conditions = append(result.Conditions, f.queryErrors(), f.queryWarnings(), f.labelConflict())
	}
	return result
}

// Equal reports whether two results are the same.
func (r Result) Equal(other Result) bool {
	return r.Generation == other.Generation && r.Complete == other.Complete &&
		r.Matched == other.Matched && r.Failing == other.Failing && r.Shadowed == other.Shadowed &&
		slices.Equal(r.Conditions, other.Conditions) && r.Token == other.Token && r.has(other.InForce, other.Waiting, other.Values)
}

// has compares the parts that only a cluster-wide rule's status has, once it is Complete.
func (r Result) has(inForce *v1beta1.InForce, waiting int, values classify.Values) bool {
	return equality.Semantic.DeepEqual(r.InForce, inForce) && r.Waiting == waiting && r.Values.Equal(values)
}

// IsStoredIn reports whether a status already says all of the result that it can.
func (r Result) IsStoredIn(rule v1beta1.Classification) bool {
	stored := rule.GetStatus()
	if !r.IsIntactIn(rule) {
		return false
	}
	if !r.Complete || !onHub(stored) {
		return true
	}
	// assisted-service has its own words for errors.
	ours, theirs := find(r.Conditions, v1beta1.QueryErrorsCondition), find(stored.Conditions, v1beta1.QueryErrorsCondition)
	return ours.Status == theirs.Status && ours.Reason == theirs.Reason && r.sameCounts(stored)
}

// IsIntactIn reports whether a status says the part of the result that nobody else writes. On a hub, assisted-service
// writes the counts and QueryErrors too.
func (r Result) IsIntactIn(rule v1beta1.Classification) bool {
	stored := rule.GetStatus()
	if own, ok := rule.(*v1beta1.ClusterAgentClassification); ok {
		values := classify.Values{Commonest: own.Status.Values, Omitted: own.Status.OmittedValues}
		if own.Status.ApprovalToken != r.Token || r.Complete && !r.has(own.Status.InForce, own.Status.WaitingCount, values) {
			return false
		}
	}
	for _, ours := range r.Conditions {
		theirs := find(stored.Conditions, ours.Type)
		differs := theirs.Status != ours.Status || theirs.Reason != ours.Reason || theirs.Message != ours.Message
		if differs && (!onHub(stored) || ours.Type != v1beta1.QueryErrorsCondition) {
			return false
		}
	}
	return onHub(stored) || stored.ObservedGeneration == r.Generation &&
		(!r.Complete || r.sameCounts(stored) && stored.ShadowedCount == r.Shadowed)
}

func (r Result) sameCounts(stored *v1beta1.AgentClassificationStatus) bool {
	return stored.MatchedCount == r.Matched && stored.ErrorCount == r.Failing
}

// onHub tells assisted-service's CRD, which prunes observedGeneration, from ours, which gives it a default.
func onHub(stored *v1beta1.AgentClassificationStatus) bool { return stored.ObservedGeneration == 0 }

func find(conditions []conditionsv1.Condition, kind conditionsv1.ConditionType) conditionsv1.Condition {
	return ptr.Deref(conditionsv1.FindStatusCondition(conditions, kind), conditionsv1.Condition{})
}

// Trouble gives the reason of a condition that tells of a failure, or "" if all is well.
// settled is false while that is not known yet.
func Trouble(condition conditionsv1.Condition) (reason string, settled bool) {
	if slices.Contains([]string{v1beta1.ProgressingReason, v1beta1.DeletingReason, v1beta1.StalledReason}, condition.Reason) {
		return "", false
	}
	if (condition.Status == corev1.ConditionTrue) == (condition.Type == v1beta1.ReadyCondition) {
		return "", true
	}
	return condition.Reason, true
}
