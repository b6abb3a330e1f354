package classify

import (
	"cmp"
	"fmt"
)

// MaxOverruns is the number of Agents on which a rule exceeds its budget before it is stopped.
const MaxOverruns = 5

var stoppedVerdict = Verdict{
	Kind:  Failed,
	Cause: fmt.Sprintf("the rule is stopped, having exceeded its budget on %d hosts", MaxOverruns),
}

// Ballot is a rule in scope with its verdict. A rule that is being deleted has none, nor has any on a host with no inventory.
type Ballot struct {
	Rule    *Rule
	Verdict Verdict
}

// NeedsVerdict reports whether the rule's query has yet to be run on the host.
func (b Ballot) NeedsVerdict(host *Host) bool {
	return host.Inventory != nil && !b.Rule.Deleting && b.Verdict.Kind == NotEvaluated
}

// ballotOf gives a rule that may not be run its verdict. A stopped one fails where it has left its error label.
func ballotOf(rule *Rule, host *Host) Ballot {
	ballot := Ballot{Rule: rule}
	switch {
	case !ballot.NeedsVerdict(host):
	case !host.Suits(rule.Program):
		ballot.Verdict.Kind = Waiting
	case rule.Stopped && host.Label(rule.Key) == present(rule.ErrorValue()):
		ballot.Verdict = stoppedVerdict
	case rule.Stopped || rule.Good() == nil:
		ballot.Verdict.Kind = Withheld
	}
	return ballot
}

// claims reports whether the ballot keeps weaker ones from the key.
func (b Ballot) claims() bool { return b.Gives().Present || b.Verdict.Kind == Withheld }

// Gives is the label that the ballot asks for, if any.
func (b Ballot) Gives() Label {
	switch {
	case b.Rule.Deleting:
		return Label{}
	case b.Verdict.Fails():
		return present(b.Rule.ErrorValue())
	case b.Verdict.Kind == Match:
		return present(cmp.Or(b.Verdict.Computed, b.Rule.Value))
	default:
		return Label{}
	}
}
