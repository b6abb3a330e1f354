package admit

import (
	"fmt"

	"github.com/agent-classifier/agent-classifier/internal/classify"
)

// Effect is what storing a rule would do.
type Effect struct {
	*classify.RuleEffect

	Target classify.Target
	// Agents have an inventory and are in the rule's scope, or leave it. The counts are of those Tried.
	Agents, Tried int
}

// String says it in one line, in which an error label is not the rule's label.
func (e Effect) String() string {
	if e.Agents == 0 {
		return "no " + e.Target.String() + " with an inventory is in scope, so no label would change"
	}
	text := fmt.Sprintf("%d of %d %ss match; %d would gain the label and %d would lose it",
		e.Matched+e.Shadowed, e.Tried, e.Target, e.Gained+e.Changed-e.Errors, e.Lost+e.Spoilt)
	if e.Shadowed > 0 {
		text += fmt.Sprintf("; on %d another rule or a pin holds the key", e.Shadowed)
	}
	if e.Failing > 0 {
		text += fmt.Sprintf("; the query fails on %d", e.Failing)
	}
	if e.Tried < e.Agents {
		text += fmt.Sprintf(" (a random sample: there was no time to try all %d)", e.Agents)
	}
	return text
}
