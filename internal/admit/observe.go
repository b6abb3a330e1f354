package admit

import (
	"fmt"
	"slices"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/printable"
	"github.com/agent-classifier/agent-classifier/internal/query"
)

const (
	maxName    = 80
	maxCause   = 160
	maxRefusal = 400
)

var cures = map[query.Slip]string{
	query.SeveralValues: "; fold them into one, as in any(.disks[]?; .sizeBytes > 1e12)",
	query.NoValue:       "; select and [] can give nothing, so use any(.disks[]?; ...), or end with // false",
	query.NullList:      "; a list can be absent, so write .gpus[]? or (.gpus // [])",
	query.NullValue:     `; a field can be absent, so give it a default, as in (.hostname // "")`,
}

// observe turns what a trial saw into findings.
func observe(outcomes []outcome) []classify.Finding {
	if over := withVerdict(outcomes, classify.OverBudget); len(over) > 0 {
		field, cause := causeOf(over[0])
		message := fmt.Sprintf("%s, on %s: look for a loop or a recursion that does not end", cause, name(over[0]))
		return []classify.Finding{{Reason: v1beta1.QueryTooExpensiveReason, Refuse: true, Field: field, Message: message}}
	}
	var findings []classify.Finding
	if failed := withVerdict(outcomes, classify.Failed); len(failed) > 0 {
		field, cause := causeOf(failed[0])
		message := fmt.Sprintf("fails on %s: %s%s", names(failed), cause, cures[failed[0].ballot.Verdict.Slip])
		findings = append(findings, classify.Finding{Reason: v1beta1.QueryHasErrorsReason, Field: field, Message: message})
	}
	if odd := withVerdict(outcomes, classify.NotBoolean); len(odd) > 0 {
		field, cause := causeOf(odd[0])
		message := fmt.Sprintf("%s, on %s, which is no match: end the query with a comparison", cause, names(odd))
		findings = append(findings, classify.Finding{Reason: v1beta1.NotBooleanReason, Field: field, Message: message})
	}
	if tied := those(outcomes, func(o outcome) bool { return tiedWith(o) != nil }); len(tied) > 0 {
		findings = append(findings, tie(tied))
	}
	return findings
}

func tie(tied []outcome) classify.Finding {
	rival := tiedWith(tied[0])
	tied = those(tied, func(o outcome) bool { return tiedWith(o) == rival })
	cure := "make the queries exclude each other"
	if rival.ClusterWide() {
		cure += ", or set a priority"
	}
	return classify.Finding{Reason: v1beta1.TiedWithRuleReason, Field: "labelKey", Message: fmt.Sprintf(
		"ties with %s %s, which gives this key another value on %s; the first name in alphabetical order wins: %s",
		rival.Kind(), printable.Line(rival.Name, maxName), names(tied), cure)}
}

func tiedWith(o outcome) *classify.Rule { return o.settlement.TiedWith(o.ballot) }

// those returns the outcomes that pass a test, in the order of their Agents' names.
func those(outcomes []outcome, test func(outcome) bool) []outcome {
	var kept []outcome
	for _, o := range outcomes {
		if test(o) {
			kept = append(kept, o)
		}
	}
	slices.SortFunc(kept, func(a, b outcome) int { return classify.CompareIDs(a.host.ID(), b.host.ID()) })
	return kept
}

func withVerdict(outcomes []outcome, kind classify.VerdictKind) []outcome {
	return those(outcomes, func(o outcome) bool { return o.ballot.Verdict.Kind == kind })
}

func causeOf(o outcome) (field, cause string) {
	field = queryField
	if o.ballot.Verdict.Computing {
		field = valueQueryField
	}
	return field, printable.Line(o.ballot.Verdict.Cause, maxCause)
}

func name(o outcome) string {
	if o.host.Name == "" {
		return "the built-in inventory"
	}
	return o.host.Target.String() + " " + printable.Line(o.host.ID().String(), maxName)
}

func names(outcomes []outcome) string {
	if len(outcomes) == 1 {
		return name(outcomes[0])
	}
	return fmt.Sprintf("%s and %d more", name(outcomes[0]), len(outcomes)-1)
}
