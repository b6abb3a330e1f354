package ledger

import (
	"unique"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/inventory"
)

// entry is one Agent's part in one rule's tally. There is one for every such pair, but few distinct outcomes.
type entry struct {
	revision *revision
	outcome  unique.Handle[outcome]
}

// outcome is what a decision meant for one rule. It is zero where the rule's selectors leave the Agent out.
type outcome struct {
	verdict                                 classify.Verdict
	shape                                   inventory.Shape
	matched, claimable, shadowed, contested bool
	tiedWith, refusal                       string
}

// topic is something about an Agent that a condition's message names it for.
type topic uint8

const (
	failure topic = iota
	notBoolean
	tie
	contest
	refusal
	topics
)

// tally is the sum of a rule's entries.
type tally struct {
	Counts

	decided, overruns int
	census            inventory.Census
	// notes holds the Agents of each topic by cause.
	notes [topics]map[string]sets.Set[*agent]
}

// Counts are a rule's numbers of Agents.
type Counts struct {
	Matched, Failing, Shadowed, Contested int
	// Claimable counts the matched Agents that a NodePool could take now.
	Claimable int
}

// count adds the entry to its tally, or with a delta of -1 takes it out.
func (e entry) count(a *agent, delta int) {
	t, o := &e.revision.tally, e.outcome.Value()
	count := func(counter *int, applies bool) {
		if applies {
			*counter += delta
		}
	}
	count(&t.decided, true)
	count(&t.Matched, o.matched)
	count(&t.Claimable, o.claimable)
	count(&t.Shadowed, o.shadowed)
	count(&t.Contested, o.contested)
	count(&t.Failing, o.verdict.Fails())
	count(&t.overruns, o.verdict.Kind == classify.OverBudget)

	note := func(about topic, cause string, applies bool) {
		if applies {
			t.note(about, cause, a, delta)
		}
	}
	note(failure, o.verdict.Cause, o.verdict.Fails())
	note(notBoolean, o.verdict.Cause, o.verdict.Kind == classify.NotBoolean)
	note(tie, o.tiedWith, o.tiedWith != "")
	note(contest, "", o.contested)
	note(refusal, o.refusal, o.refusal != "")

	if o.shape != (inventory.Shape{}) {
		if t.census == nil {
			t.census = inventory.Census{}
		}
		add(t.census, o.shape, delta)
	}
}

func (t *tally) note(about topic, cause string, a *agent, delta int) {
	if t.notes[about] == nil {
		t.notes[about] = map[string]sets.Set[*agent]{}
	}
	byCause := t.notes[about]
	switch {
	case delta < 0:
		if len(byCause[cause].Delete(a)) == 0 {
			delete(byCause, cause)
		}
	case byCause[cause] == nil:
		byCause[cause] = sets.New(a)
	default:
		byCause[cause].Insert(a)
	}
}
