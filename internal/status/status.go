// Package status words a rule's counts and conditions. Its messages are bounded, and the same for the same fleet.
// It has no client and no clock.
package status

import (
	"slices"

	conditionsv1 "github.com/openshift/custom-resource-status/conditions/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/admit"
	"github.com/agent-classifier/agent-classifier/internal/ledger"
)

// Result is our own finding on a rule, whatever its stored status says.
type Result struct {
	Generation int64
	// Complete is false while the rule is being applied. Then there are no counts, and Ready is the only condition.
	Complete                   bool
	Matched, Failing, Shadowed int
	// Conditions have no times.
	Conditions []conditionsv1.Condition
}

// Of gives the result for a rule, from its report and what inspecting it found.
func Of(report ledger.Report, findings []admit.Finding) Result {
	result := Result{Generation: report.Object.GetGeneration(), Conditions: []conditionsv1.Condition{ready(report, findings)}}
	if report.Applied {
		result.Complete = true
		result.Matched, result.Failing, result.Shadowed = report.Matched, report.Failing, report.Shadowed
		result.Conditions = append(result.Conditions, queryErrors(report), queryWarnings(report, findings), labelConflict(report))
	}
	return result
}

// Equal reports whether two results are the same.
func (r Result) Equal(other Result) bool {
	return r.Generation == other.Generation && r.Complete == other.Complete &&
		r.Matched == other.Matched && r.Failing == other.Failing && r.Shadowed == other.Shadowed &&
		slices.Equal(r.Conditions, other.Conditions)
}

// IsStoredIn reports whether a status already says all of the result that it can. A hub's CRD prunes
// observedGeneration and shadowedCount, and there assisted-service words the QueryErrors message.
func (r Result) IsStoredIn(stored *v1beta1.AgentClassificationStatus) bool {
	onHub := stored.ObservedGeneration == 0
	for _, ours := range r.Conditions {
		theirs := conditionsv1.FindStatusCondition(stored.Conditions, ours.Type)
		if theirs == nil || theirs.Status != ours.Status || theirs.Reason != ours.Reason {
			return false
		}
		if theirs.Message != ours.Message && (!onHub || ours.Type != v1beta1.QueryErrorsCondition) {
			return false
		}
	}
	return !r.Complete || stored.MatchedCount == r.Matched && stored.ErrorCount == r.Failing &&
		(onHub || stored.ShadowedCount == r.Shadowed && stored.ObservedGeneration == r.Generation)
}

// Trouble gives the reason of a condition that tells of a failure, or "" if all is well.
// settled is false while that is not known yet.
func Trouble(condition conditionsv1.Condition) (reason string, settled bool) {
	if condition.Reason == v1beta1.ProgressingReason || condition.Reason == v1beta1.DeletingReason {
		return "", false
	}
	if (condition.Status == corev1.ConditionTrue) == (condition.Type == v1beta1.ReadyCondition) {
		return "", true
	}
	return condition.Reason, true
}
