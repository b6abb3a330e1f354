package explain

import (
	"fmt"
	"slices"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/cli/forecast"
)

// Verdict is a rule's verdict, or why it has none.
type Verdict string

// The verdicts.
const (
	Match        Verdict = "match"
	NoMatch      Verdict = "noMatch"
	Error        Verdict = "error"
	NotEvaluated Verdict = "notEvaluated"
	OutOfScope   Verdict = "outOfScope"
)

func verdictOf(b classify.Ballot, host *fleet.Host) (verdict Verdict, detail string) {
	switch {
	case b.Rule.Deleting:
		return NotEvaluated, "it is being deleted"
	case b.Verdict.Kind == classify.NotEvaluated:
		return NotEvaluated, "the host has no inventory"
	case b.Verdict.Kind == classify.Waiting:
		return NotEvaluated, fmt.Sprint("the host waits for its $host: ", host.Waits)
	case b.Verdict.Kind == classify.Withheld && b.Rule.Stopped:
		return NotEvaluated, "it is stopped, having exceeded its budget on other hosts"
	case b.Verdict.Kind == classify.Withheld:
		return NotEvaluated, "no spec of it is in force"
	case b.Verdict.Kind == classify.Match:
		return Match, ""
	case b.Verdict.Fails():
		return Error, b.Verdict.Why()
	default:
		return NoMatch, b.Verdict.Why()
	}
}

// exclusion says why a rule does not cover a host.
func exclusion(f *forecast.Forecast, rule *classify.Rule, host *fleet.Host) string {
	switch faults := f.Faults(rule); {
	case len(faults) > 0:
		return faults[0].String()
	case rule.Target != host.Target:
		return "it targets " + rule.Target.String() + "s"
	case !rule.ClusterWide():
		return "it is in the namespace " + rule.Namespace + ", and the host in " + host.Namespace
	case !rule.AgentSelector.Matches(host.Labels):
		return "the host's labels do not match its agentSelector, " + rule.AgentSelector.String()
	default:
		return "the labels of the Namespace " + host.Namespace + " do not match its namespaceSelector, " + rule.NamespaceSelector.String()
	}
}

func reasonFor(s *classify.Settlement) (reason, message string) {
	switch {
	case s.Ground == classify.ByPin:
		return "Pin", "The pin decides: the host has the annotation " + classify.PinName(s.Key) + "."
	case s.Ground == classify.Foreign && slices.ContainsFunc(s.Ballots, func(b classify.Ballot) bool { return s.Dispute(b) != "" }):
		return "ForeignValue", fmt.Sprintf("Someone else has set this value, so it stays, though the rules give %s. "+
			"Remove the label to let them decide, or pin it with the annotation %s.", s.Instead, classify.PinName(s.Key))
	case s.Ground == classify.NoHardware && s.Want == s.Have:
		return "Waiting", "A rule for this key reads $host, which is not known just now, so the key stays as it is."
	case s.Ground == classify.NoHardware:
		return "Waiting", "The host waits for its $host, but the label goes with its rule, which is being deleted."
	case s.Ground == classify.NotPortable:
		return "NotPortable", "A rule for this key means something else to assisted-service, so the label is left to that."
	case s.Ground == classify.ByHold && s.Want != s.Have:
		return "Held", "The label goes with its rule, which is being deleted. No other is given while " + s.Ballots[0].Rule.Title() + " is not in force."
	case s.Ground == classify.ByHold:
		i := slices.IndexFunc(s.Ballots, func(b classify.Ballot) bool { return b.Verdict.Kind == classify.Withheld })
		return "Held", s.Ballots[max(i, 0)].Rule.Title() + " could decide but is not in force, so the label stays as it is."
	case s.Ground == classify.ByRule:
		return margin(s)
	case s.Ground == classify.NoInventory && s.Want != s.Have:
		return "NoInventory", "The host has no inventory, but the label goes with its rule, which is being deleted."
	case s.Ground == classify.NoInventory:
		return "NoInventory", "The host has no inventory, so no query runs and the key stays as it is."
	case s.Want.Present:
		return "NotOurs", "No known rule gives this label. It counts as someone else's, and stays."
	case len(s.Ballots) == 0:
		return "Scope", "No rule for this key is in scope."
	default:
		return "NoMatch", "No rule matches."
	}
}

// margin says what separates the winner from the strongest rule that would give something else.
func margin(s *classify.Settlement) (reason, message string) {
	winner := s.Ballots[0]
	name := winner.Rule.Title()
	i := slices.IndexFunc(s.Ballots, func(b classify.Ballot) bool { return b.Gives().Present && b.Gives() != winner.Gives() })
	if i < 0 && winner.Verdict.Fails() {
		return "Error", name + " fails, and no rule matches."
	} else if i < 0 {
		return "Match", name + " matches, and no rule gives another value."
	}
	rival := s.Ballots[i].Rule
	switch _, by := classify.Compare(winner, s.Ballots[i]); by {
	case classify.ByPriority:
		return "Priority", fmt.Sprintf("%s wins by priority: %d against %d for %s.", name, winner.Rule.Priority, rival.Priority, rival.Title())
	case classify.ByMatching:
		return "MatchOverError", fmt.Sprintf("%s wins: at one priority, its match beats the error of %s.", name, rival.Title())
	case classify.ByKind:
		return "Namespaced", fmt.Sprintf("%s wins by scope: at one priority, it beats the cluster-wide %s.", name, rival.Title())
	default:
		return "Name", fmt.Sprintf("%s wins by name: it ties with %s, and comes first in the alphabet.", name, rival.Title())
	}
}
