package ledger

import (
	"maps"
	"slices"
	"time"
	"unique"

	"github.com/agent-classifier/agent-classifier/internal/classify"
)

// IgnoredPin is a pin that is illegal or not honoured.
type IgnoredPin struct{ Key, Why string }

// Record ends a task whose changes, if any, were written, leaving the Agent as written.
// It gives the pins that have come to be ignored since the last time.
func (l *Ledger) Record(t *Task, written *classify.Host, now time.Time) []IgnoredPin {
	entries := t.entries("")

	l.mu.Lock()
	defer l.mu.Unlock()
	a := t.agent
	if !l.enter(t, entries) {
		return nil
	}
	// The write named the version that it replaced, so the watch cannot yet bring one between the two.
	if version := t.Host.ResourceVersion; a.host.ResourceVersion == version && written.ResourceVersion != version {
		a.host, a.replaced = written, append(a.replaced, version)
	}
	if maps.Equal(written.Labels, a.host.Labels) {
		a.settled = a.host.Labels
	} else {
		// Another writer was quick, or a mutating webhook undid the write, in which case no event will tell.
		a.settled = written.Labels
		l.wake(a)
	}
	a.repaired(t.Changes, now)
	return a.newlyIgnored(t.decision)
}

// RecordRefusal ends a task whose write the API server refused.
func (l *Ledger) RecordRefusal(t *Task, cause string) {
	entries := t.entries(cause)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.enter(t, entries)
}

// Abandon ends a task whose Agent or Namespace turned out to be gone. The Agent then counts for no rule and holds up
// none. It is not forgotten, since a Namespace that was removed by force can come back with its Agents.
func (l *Ledger) Abandon(t *Task) {
	t.Ballots = nil
	entries := t.entries("")
	l.mu.Lock()
	defer l.mu.Unlock()
	l.enter(t, entries)
}

// entries gives what the task means for each rule's tally, given why its write was refused, if it was.
func (t *Task) entries(refused string) []entry {
	entries := make([]entry, len(t.candidates))
	ballots := t.Ballots
	for i, r := range t.candidates {
		var o outcome
		if refused != "" && t.changesKeyOf(r) {
			o.refusal = refused
		}
		if len(ballots) > 0 && ballots[0].Rule == r.Rule {
			t.describe(&o, ballots[0])
			ballots = ballots[1:]
		}
		entries[i] = entry{revision: r, outcome: unique.Make(o)}
	}
	return entries
}

// changesKeyOf also looks at the key that a rule had before an edit.
func (t *Task) changesKeyOf(r *revision) bool {
	return slices.ContainsFunc(t.candidates, func(other *revision) bool {
		_, changed := t.Changes[other.Key]
		return changed && other.ID() == r.ID()
	})
}

func (t *Task) describe(o *outcome, b classify.Ballot) {
	s := t.decision.Key(b.Rule.Key)
	o.verdict, o.shape = b.Verdict, t.shape
	o.contested = slices.Contains(t.conceded, s.Key)
	o.matched = s.Holds(b) && !o.contested && o.refusal == ""
	o.claimable = o.matched && t.Host.Claimable()
	o.shadowed = s.Shadows(b)
	if other := s.TiedWith(b); other != nil {
		o.tiedWith = other.Name
	}
}

// enter replaces the Agent's entries in the tallies. It reports false if the Agent has gone.
func (l *Ledger) enter(t *Task, entries []entry) bool {
	a := t.agent
	if l.agent(t.Host.ID()) != a {
		return false
	}
	old := a.entries
	a.entries, a.judged, a.urgent, a.undecided = entries, t.Host.Inventory, false, false
	gone, added := without(old, entries), without(entries, old)
	for _, e := range gone {
		e.count(a, -1)
	}
	for _, e := range added {
		e.count(a, 1)
	}
	for _, e := range added {
		l.advance(e.revision)
	}
	return true
}

// without gives the entries that others does not have in the same place. Revisions mostly keep their places.
func without(entries, others []entry) []entry {
	var rest []entry
	for i, e := range entries {
		if i >= len(others) || others[i] != e {
			rest = append(rest, e)
		}
	}
	return rest
}

func (a *agent) newlyIgnored(decision classify.Decision) []IgnoredPin {
	var all, fresh []IgnoredPin
	for _, s := range decision {
		if s.IgnoredPin == "" {
			continue
		}
		pin := IgnoredPin{Key: s.Key, Why: s.IgnoredPin}
		all = append(all, pin)
		if !slices.Contains(a.ignoredPins, pin) {
			fresh = append(fresh, pin)
		}
	}
	a.ignoredPins = all
	return fresh
}
