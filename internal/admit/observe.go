package admit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/printable"
)

const (
	maxName  = 80
	maxCause = 160

	severalValues = "several values"
)

// cures holds the usual cure for a cause that has these words.
var cures = []struct{ words, cure string }{
	{severalValues, "fold them into one, as in any(.disks[]?; .sizeBytes > 1e12)"},
	{"no value", "select and [] can give nothing, so use any(.disks[]?; ...), or end with // false"},
	{"cannot iterate over: null", "a list can be absent, so write .gpus[]? or (.gpus // [])"},
	{"null", `a field can be absent, so give it a default, as in (.hostname // "")`},
}

// observe turns what a trial saw into findings.
func observe(outcomes []outcome) []Finding {
	if over := withVerdict(outcomes, classify.OverBudget); len(over) > 0 {
		field, cause := causeOf(over[0])
		message := fmt.Sprintf("%s, on %s: look for a loop or a recursion that does not end", cause, name(over[0]))
		return []Finding{{Reason: v1beta1.QueryTooExpensiveReason, Refuse: true, Field: field, Message: message}}
	}
	var findings []Finding
	if failed := withVerdict(outcomes, classify.Failed); len(failed) > 0 {
		field, cause := causeOf(failed[0])
		message := fmt.Sprintf("fails on %s: %s%s", names(failed), cause, cureFor(cause))
		findings = append(findings, Finding{Reason: v1beta1.QueryHasErrorsReason, Field: field, Message: message})
	}
	if odd := withVerdict(outcomes, classify.NotBoolean); len(odd) > 0 {
		field, cause := causeOf(odd[0])
		message := fmt.Sprintf("%s, on %s, which is no match: end the query with a comparison", cause, names(odd))
		findings = append(findings, Finding{Reason: v1beta1.NotBooleanReason, Field: field, Message: message})
	}
	if tied := those(outcomes, func(o outcome) bool { return tiedWith(o) != nil }); len(tied) > 0 {
		findings = append(findings, tie(tied))
	}
	return findings
}

func tie(tied []outcome) Finding {
	rival := tiedWith(tied[0])
	tied = those(tied, func(o outcome) bool { return tiedWith(o) == rival })
	cure := "make the queries exclude each other"
	if rival.ClusterWide() {
		cure += ", or set a priority"
	}
	return Finding{Reason: v1beta1.TiedWithRuleReason, Field: "labelKey", Message: fmt.Sprintf(
		"ties with %s %s, which gives this key another value on %s; the first name in alphabetical order wins: %s",
		rival.Kind(), printable.Line(rival.Name, maxName), names(tied), cure)}
}

func tiedWith(o outcome) *classify.Rule {
	if !o.covered {
		return nil
	}
	return o.settlement.TiedWith(o.ballot)
}

// those returns the outcomes that pass a test, in the order of their Agents' names.
func those(outcomes []outcome, test func(outcome) bool) []outcome {
	var kept []outcome
	for _, o := range outcomes {
		if test(o) {
			kept = append(kept, o)
		}
	}
	slices.SortFunc(kept, func(a, b outcome) int {
		return cmp.Or(cmp.Compare(a.Host.Namespace, b.Host.Namespace), cmp.Compare(a.Host.Name, b.Host.Name))
	})
	return kept
}

func withVerdict(outcomes []outcome, kind classify.VerdictKind) []outcome {
	return those(outcomes, func(o outcome) bool { return o.ballot.Verdict.Kind == kind })
}

func causeOf(o outcome) (field, cause string) {
	field = queryField
	cause, computing := strings.CutPrefix(o.ballot.Verdict.Cause, valueQueryField+": ")
	if computing && o.ballot.Rule.Computed() {
		field = valueQueryField
	}
	return field, printable.Line(cause, maxCause)
}

func cureFor(cause string) string {
	for _, c := range cures {
		if strings.Contains(cause, c.words) {
			return "; " + c.cure
		}
	}
	return ""
}

// failsAnywhere tells a failure that lies in the query's form from one that may be the built-in inventory's doing.
func failsAnywhere(v classify.Verdict) bool { return strings.Contains(v.Cause, severalValues) }

func name(o outcome) string {
	if o.Host.Name == "" {
		return "the built-in inventory"
	}
	return "Agent " + printable.Line(o.Host.ID().String(), maxName)
}

func names(outcomes []outcome) string {
	if len(outcomes) == 1 {
		return name(outcomes[0])
	}
	return fmt.Sprintf("%s and %d more", name(outcomes[0]), len(outcomes)-1)
}
