package admit

import (
	"fmt"

	"github.com/agent-classifier/agent-classifier/internal/classify"
)

// Effect is what storing a rule would do, in numbers of Agents.
type Effect struct {
	// Agents have an inventory and are in the rule's scope, or leave it. The other counts are of those Tried.
	Agents, Tried int
	// Of those that Match, the Shadowed get another value from another rule or a pin.
	Match, Shadowed, Fail int
	Gain, Lose            int
}

func effectOf(rule *classify.Rule, outcomes []outcome, agents int) *Effect {
	count := func(test func(outcome) bool) (n int) {
		for _, o := range outcomes {
			if test(o) {
				n++
			}
		}
		return n
	}
	return &Effect{
		Agents: agents, Tried: len(outcomes),
		Match:    count(func(o outcome) bool { return o.ballot.Verdict.Kind == classify.Match }),
		Shadowed: count(func(o outcome) bool { return o.covered && o.settlement.Shadows(o.ballot) }),
		Fail:     count(func(o outcome) bool { return o.ballot.Verdict.Fails() }),
		Gain:     count(func(o outcome) bool { return o.changes() && o.holds() }),
		Lose:     count(func(o outcome) bool { return o.changes() && !o.holds() && o.carries(rule) }),
	}
}

func (o outcome) changes() bool { return o.settlement != nil && o.settlement.Want != o.settlement.Have }

func (o outcome) holds() bool { return o.covered && o.settlement.Holds(o.ballot) }

// carries reports whether the Agent now has a label that the rule could have given it.
func (o outcome) carries(rule *classify.Rule) bool {
	have := o.settlement.Have
	if rule.Computed() {
		return have.Present && o.wasCovered && !classify.IsErrorValue(have.Value)
	}
	return have.Present && have.Value == rule.Value
}

// String says it in one line.
func (e Effect) String() string {
	if e.Agents == 0 {
		return "no Agent with an inventory is in scope, so no label would change"
	}
	text := fmt.Sprintf("%d of %d Agents match; %d would gain the label and %d would lose it", e.Match, e.Tried, e.Gain, e.Lose)
	if e.Shadowed > 0 {
		text += fmt.Sprintf("; on %d another rule or a pin holds the key", e.Shadowed)
	}
	if e.Fail > 0 {
		text += fmt.Sprintf("; the query fails on %d", e.Fail)
	}
	if e.Tried < e.Agents {
		text += fmt.Sprintf(" (a random sample: there was no time to try all %d)", e.Agents)
	}
	return text
}
