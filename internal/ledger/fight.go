package ledger

import (
	"maps"
	"slices"
	"time"

	"github.com/agent-classifier/agent-classifier/internal/classify"
)

const (
	// maxRepairs is how often a label is put back within fightWindow before it is left to the other writer.
	maxRepairs  = 3
	fightWindow = time.Minute
)

// fight is the history of one key of one Agent that another writer has undone.
type fight struct {
	want classify.Label
	// seen is the label as it has been since changed.
	seen      classify.Label
	changed   time.Time
	repairs   []time.Time
	contested bool
	// flipping is set when a contested label was put right and then undone again. From then on it counts as contested
	// even while it is right, or the rule's status would be written at every flip.
	flipping bool
}

// contests gives the keys that are to be left as they are.
func (a *agent) contests(decision classify.Decision, now time.Time) []string {
	// For a key that nothing names any more, no label is wanted.
	maps.DeleteFunc(a.fights, func(key string, f *fight) bool { return f.want.Present && decision.Key(key) == nil })
	var keys []string
	for _, s := range decision {
		if a.concedes(s, now) {
			keys = append(keys, s.Key)
		}
	}
	return keys
}

func (a *agent) concedes(s classify.Settlement, now time.Time) bool {
	f := a.fights[s.Key]
	if f != nil && f.want != s.Want {
		delete(a.fights, s.Key)
		return false
	}
	if f == nil {
		undone := a.settled != nil && s.Have != s.Want && classify.LabelIn(a.settled, s.Key) == s.Want
		if !undone {
			return false
		}
		f = &fight{want: s.Want}
		if a.fights == nil {
			a.fights = map[string]*fight{}
		}
		a.fights[s.Key] = f
	}
	return f.concedes(s.Have, now)
}

func (f *fight) concedes(have classify.Label, now time.Time) bool {
	if have != f.seen {
		f.contested = f.contested && now.Sub(f.changed) < fightWindow
		f.flipping = f.contested && (f.flipping || f.seen == f.want)
		f.seen, f.changed = have, now
	}
	f.repairs = slices.DeleteFunc(f.repairs, func(at time.Time) bool { return now.Sub(at) >= fightWindow })
	if have == f.want {
		return f.flipping && now.Sub(f.changed) < fightWindow
	}
	f.contested = f.contested || len(f.repairs) >= maxRepairs
	return f.contested
}

// repaired counts a write that went through, so that a retry is not taken for another round.
func (a *agent) repaired(changes classify.Changes, now time.Time) {
	for key, f := range a.fights {
		if _, written := changes[key]; written {
			f.repairs, f.seen, f.changed = append(f.repairs, now), f.want, now
		}
		if !f.contested && now.Sub(f.changed) >= fightWindow {
			delete(a.fights, key)
		}
	}
}

// endFights gives a key a fresh start when a rule for it is deleted, so that its label goes, and again once the rule is
// gone: until then assisted-service removes its label, even where a cluster-wide rule gives the same one.
func (l *Ledger) endFights(scope, key string) {
	for a := range l.agentsIn(scope) {
		if a.fights[key] != nil {
			delete(a.fights, key)
			l.wake(a)
		}
	}
}
