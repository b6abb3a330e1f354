package classify

import (
	"strings"

	"github.com/agent-classifier/agent-classifier/internal/query"
)

// Verdict is what one rule says of one inventory.
type Verdict struct {
	Kind VerdictKind
	// Computed is the value that a rule's valueQuery gave, on a match.
	Computed string
	// Cause says why the verdict is NotBoolean, Failed or OverBudget.
	Cause string
	Slip  query.Slip
	// Computing says that the Cause is the valueQuery's.
	Computing bool
}

// Why is the Cause, after the name of the valueQuery if it lies there.
func (v Verdict) Why() string {
	if v.Computing {
		return "valueQuery: " + v.Cause
	}
	return v.Cause
}

// VerdictKind tells verdicts apart.
type VerdictKind uint8

// The kinds of verdict. NotBoolean counts as no match, and OverBudget as a failure. Withheld is that of a rule that may not
// be run: it ranks as a failure, but where it would win the label is left as it is. Waiting is that of a rule that
// reads $host, on a host whose $host is not known just now.
const (
	NotEvaluated VerdictKind = iota
	NoMatch
	NotBoolean
	Match
	Failed
	OverBudget
	Withheld
	Waiting
)

// Fails reports whether the verdict gives the rule's error label.
func (v Verdict) Fails() bool { return v.Kind == Failed || v.Kind == OverBudget }

// VerdictOf reads the result of a rule's query.
func VerdictOf(result query.Result) Verdict {
	switch {
	case result.Failure != query.None:
		return failure(result, false)
	case result.Type == query.Boolean && result.Text == "true":
		return Verdict{Kind: Match}
	case result.Type == query.Boolean || result.Type == query.Null:
		return Verdict{Kind: NoMatch}
	default:
		return Verdict{Kind: NotBoolean, Cause: "the result is of type " + result.Type.String() + ", not true or false"}
	}
}

// ComputedVerdictOf reads the result of a valueQuery, on an inventory that the rule's query matched.
func ComputedVerdictOf(result query.Result) Verdict {
	switch {
	case result.Failure != query.None:
		return failure(result, true)
	case result.Type == query.Null:
		return Verdict{Kind: NoMatch}
	}
	value := legalize(result.Text)
	if cause := unfit(result, value); cause != "" {
		return Verdict{Kind: Failed, Cause: cause, Computing: true}
	}
	return Verdict{Kind: Match, Computed: value}
}

// unfit says why a result cannot become the given label value, if so.
func unfit(result query.Result, value string) string {
	switch {
	case result.Type == query.Array || result.Type == query.Object:
		return "the result is an " + result.Type.String() + ", not a string, number or boolean"
	case result.Type == query.Number && (result.Text == "NaN" || strings.HasSuffix(result.Text, "Inf")):
		return "the result is not a finite number"
	case result.Type == query.Number && strings.HasPrefix(result.Text, "-"):
		return "the result is a negative number, and a label value cannot start with '-'"
	case value == "":
		return "the result " + quote(result.Text) + " has no letter or digit that a label value can hold"
	}
	if err := checkValue(value); err != nil {
		return err.Error()
	}
	return ""
}

func failure(result query.Result, computing bool) Verdict {
	verdict := Verdict{Kind: Failed, Cause: result.Cause, Slip: result.Slip, Computing: computing}
	if result.Failure == query.OverBudget {
		verdict.Kind = OverBudget
	}
	return verdict
}
