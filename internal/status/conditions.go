package status

import (
	"fmt"
	"slices"
	"strings"

	conditionsv1 "github.com/openshift/custom-resource-status/conditions/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/printable"
)

// maxMessage, in bytes, is the most that an Event can repeat.
const maxMessage = 1024

var unknownReport = [classify.Targets]string{
	classify.Agents: "annotation " + v1beta1.InventoryAnnotation + " is", classify.BareMetalHosts: "hardware details are",
}

func condition(kind conditionsv1.ConditionType, holds bool, reason, message string) conditionsv1.Condition {
	status := corev1.ConditionFalse
	if holds {
		status = corev1.ConditionTrue
	}
	for length := maxMessage; len(message) > maxMessage; length = length * 3 / 4 {
		message = printable.Line(message, length)
	}
	return conditionsv1.Condition{Type: kind, Status: status, Reason: reason, Message: message}
}

// ready names the generation in its message, since a hub's CRD prunes observedGeneration.
func (f Facts) ready() conditionsv1.Condition {
	reason, state := f.readiness()
	return condition(v1beta1.ReadyCondition, reason == v1beta1.AppliedReason, reason, fmt.Sprintf("Generation %d %s", f.Rule.Generation, state))
}

func (f Facts) readiness() (reason, state string) {
	invalid, refused := slices.IndexFunc(f.Findings, invalidates), f.list(classify.Refusals)
	switch {
	case f.Stall != "":
		return v1beta1.StalledReason, "waits, and labels stay as they are, because " + f.Stall
	case f.Unmarked != "":
		return v1beta1.WriteFailedReason, "waits for a write of its own finalizer, which was refused: " + f.Unmarked
	case f.Rule.Deleting && refused != "":
		return v1beta1.WriteFailedReason, "is being deleted, and waits for writes that were refused: " + refused
	case f.Rule.Deleting:
		return v1beta1.DeletingReason, "is being deleted, and its label removed."
	case f.InForce.Hold != nil:
		return f.InForce.Hold.Reason, "is held, " + f.InForce.Hold.Why
	case f.Rule.Stopped:
		return v1beta1.QueryTooExpensiveReason, fmt.Sprintf("exceeded its budget of steps, time or memory on %s. "+
			"Until it is edited, its label stays as it is on the others: look for a loop or a recursion that does not end.", f.Rule.Target.Count(classify.MaxOverruns))
	case !f.Complete:
		return v1beta1.ProgressingReason, "is being applied."
	case slices.Contains(f.Findings, classify.TooMany):
		return v1beta1.TooManyRulesReason, "gives no label: " + classify.TooMany.Message
	case invalid >= 0:
		return f.Findings[invalid].Reason, "is invalid: " + f.Findings[invalid].String()
	case refused != "":
		return v1beta1.WriteFailedReason, "waits for writes that were refused: " + refused
	case f.Failing == 0 && f.Contested > 0:
		return v1beta1.AppliedReason, "is applied, but another writer undoes its label: see the condition LabelConflict."
	case f.Failing > 0:
		// On a hub, assisted-service overwrites the message of QueryErrors.
		return v1beta1.AppliedReason, "is applied, but its query fails: " + f.asCause(f.Groups[classify.Failures][0])
	case f.NoCRD:
		return v1beta1.AppliedReason, "is applied, but the cluster has no " + f.Rule.Target.String() + " CRD yet."
	case f.Disputed > 0:
		return v1beta1.AppliedReason, "is applied, but leaves values that someone else has set: see the condition LabelConflict."
	case f.Waiting > 0:
		return v1beta1.AppliedReason, "is applied, but the label stays as it is on " + f.Rule.Target.Count(f.Waiting) +
			" whose " + unknownReport[f.Rule.Target] + " empty or unreadable."
	default:
		return v1beta1.AppliedReason, "is applied to every " + f.Rule.Target.String() + " in scope."
	}
}

// invalidates tells a finding that stops a rule from working from one that admission refuses as a likely mistake.
func invalidates(finding classify.Finding) bool {
	return slices.Contains([]string{
		v1beta1.InvalidLabelReason, v1beta1.InvalidSelectorReason, v1beta1.InvalidQueryReason, v1beta1.TooManyRulesReason,
	}, finding.Reason)
}

func (f Facts) queryErrors() conditionsv1.Condition {
	if f.Failing == 0 {
		return condition(v1beta1.QueryErrorsCondition, false, v1beta1.QueryNoErrorsReason, "The query fails on no "+f.Rule.Target.String()+".")
	}
	return condition(v1beta1.QueryErrorsCondition, true, v1beta1.QueryHasErrorsReason,
		fmt.Sprintf("The query fails on %s: %s", f.Rule.Target.Count(f.Failing), f.list(classify.Failures)))
}

func (f Facts) queryWarnings() conditionsv1.Condition {
	var reasons, messages []string
	for _, finding := range f.Findings {
		if !invalidates(finding) {
			reasons, messages = append(reasons, finding.Reason), append(messages, finding.String())
		}
	}
	if odd := f.list(classify.NotBooleans); odd != "" {
		reasons, messages = append(reasons, v1beta1.NotBooleanReason), append(messages, "counted as no match: "+odd)
	}
	if len(reasons) == 0 {
		return condition(v1beta1.QueryWarningsCondition, false, v1beta1.NoWarningsReason, "No likely mistake was found in the query.")
	}
	return condition(v1beta1.QueryWarningsCondition, true, reasons[0], strings.Join(messages, "; "))
}

func (f Facts) labelConflict() conditionsv1.Condition {
	switch {
	case len(f.Groups[classify.Contests]) > 0:
		return condition(v1beta1.LabelConflictCondition, true, v1beta1.ContestedReason,
			"Another writer keeps undoing the label, so it is left alone on "+f.who(f.Groups[classify.Contests][0]))
	case f.Disputed > 0:
		return condition(v1beta1.LabelConflictCondition, true, v1beta1.ForeignValueReason, fmt.Sprintf(
			"Someone else has set the label on %s, where it stays until it is removed or pinned: %s",
			f.Rule.Target.Count(f.Disputed), f.list(classify.Disputes)))
	case len(f.Groups[classify.Ties]) > 0:
		return condition(v1beta1.LabelConflictCondition, true, v1beta1.TiedWithRuleReason,
			"Only the order of names decides between this rule's value and that of "+f.list(classify.Ties))
	default:
		return condition(v1beta1.LabelConflictCondition, false, v1beta1.NoConflictReason, "No rule or other writer competes for the label.")
	}
}
