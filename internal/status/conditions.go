package status

import (
	"fmt"
	"slices"
	"strings"

	conditionsv1 "github.com/openshift/custom-resource-status/conditions/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/admit"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/ledger"
	"github.com/agent-classifier/agent-classifier/internal/printable"
)

// maxMessage, in bytes, is the most that an Event can repeat.
const maxMessage = 1024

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

func ready(report ledger.Report, findings []admit.Finding) conditionsv1.Condition {
	reason, state := readiness(report, findings)
	return condition(v1beta1.ReadyCondition, reason == v1beta1.AppliedReason, reason,
		v1beta1.ReadyMessage(report.Object.GetGeneration(), state))
}

func readiness(report ledger.Report, findings []admit.Finding) (reason, state string) {
	invalid := slices.IndexFunc(findings, invalidates)
	switch {
	case report.Rule.Deleting && len(report.Refusals) > 0:
		return v1beta1.WriteFailedReason, "is being deleted, and waits for writes that were refused: " + list(report.Refusals)
	case report.Rule.Deleting:
		return v1beta1.DeletingReason, "is being deleted, and its label removed."
	case report.Stopped:
		return v1beta1.QueryTooExpensiveReason, fmt.Sprintf("exceeded its budget of steps, time or memory on %d Agents. "+
			"It counts as failing everywhere until it is edited: look for a loop or a recursion that does not end.", classify.MaxOverruns)
	case !report.Applied:
		return v1beta1.ProgressingReason, "is being applied."
	case invalid >= 0:
		return findings[invalid].Reason, "is invalid: " + findings[invalid].String()
	case len(report.Refusals) > 0:
		return v1beta1.WriteFailedReason, "waits for writes that were refused: " + list(report.Refusals)
	case report.Failing == 0 && report.Contested > 0:
		return v1beta1.AppliedReason, "is applied, but another writer undoes its label: see the condition LabelConflict."
	case report.Failing > 0:
		// On a hub, assisted-service overwrites the message of QueryErrors.
		return v1beta1.AppliedReason, "is applied, but its query fails: " + asCause(report.Failures[0])
	default:
		return v1beta1.AppliedReason, "is applied to every Agent in scope."
	}
}

// invalidates tells a finding that stops a rule from working from one that admission refuses as a likely mistake.
func invalidates(finding admit.Finding) bool {
	return slices.Contains([]string{v1beta1.InvalidLabelReason, v1beta1.InvalidSelectorReason, v1beta1.InvalidQueryReason}, finding.Reason)
}

func queryErrors(report ledger.Report) conditionsv1.Condition {
	if report.Failing == 0 {
		return condition(v1beta1.QueryErrorsCondition, false, v1beta1.QueryNoErrorsReason, "The query fails on no Agent.")
	}
	return condition(v1beta1.QueryErrorsCondition, true, v1beta1.QueryHasErrorsReason,
		fmt.Sprintf("The query fails on %s: %s", agents(report.Failing), list(report.Failures)))
}

func queryWarnings(report ledger.Report, findings []admit.Finding) conditionsv1.Condition {
	var reasons, messages []string
	for _, finding := range findings {
		if !invalidates(finding) {
			reasons, messages = append(reasons, finding.Reason), append(messages, finding.String())
		}
	}
	if len(report.NotBoolean) > 0 {
		reasons = append(reasons, v1beta1.NotBooleanReason)
		messages = append(messages, "counted as no match: "+list(report.NotBoolean))
	}
	if len(reasons) == 0 {
		return condition(v1beta1.QueryWarningsCondition, false, v1beta1.NoWarningsReason, "No likely mistake was found in the query.")
	}
	return condition(v1beta1.QueryWarningsCondition, true, reasons[0], strings.Join(messages, "; "))
}

func labelConflict(report ledger.Report) conditionsv1.Condition {
	switch {
	case len(report.Contests) > 0:
		return condition(v1beta1.LabelConflictCondition, true, v1beta1.ContestedReason,
			"Another writer keeps undoing the label, so it is left alone on "+who(report.Contests[0]))
	case len(report.Ties) > 0:
		return condition(v1beta1.LabelConflictCondition, true, v1beta1.TiedWithRuleReason,
			"Only the order of names decides between this rule's value and that of "+list(report.Ties))
	default:
		return condition(v1beta1.LabelConflictCondition, false, v1beta1.NoConflictReason, "No rule or other writer competes for the label.")
	}
}
