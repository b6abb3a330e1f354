package hosts

import (
	"maps"
	"slices"
	"time"

	"github.com/agent-classifier/agent-classifier/internal/classify"
)

const (
	// MaxRepairs is how often a label is put back within FightWindow before it is left to the other writer.
	MaxRepairs = 3
	// FightWindow is also how long a label has to be left in peace for a fight to end.
	FightWindow = time.Minute
	// recordKey is no label's.
	recordKey = "/record"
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
func (e *entry) contests(decision classify.Decision, now time.Time) []string {
	// For a key that nothing names any more, no label is wanted.
	maps.DeleteFunc(e.fights, func(key string, f *fight) bool { return f.want.Present && key != recordKey && decision.Key(key) == nil })
	var keys []string
	for _, s := range decision {
		if e.concedes(s, now) {
			keys = append(keys, s.Key)
		}
	}
	return keys
}

func (e *entry) concedes(s classify.Settlement, now time.Time) bool {
	f := e.fights[s.Key]
	if f != nil && f.want != s.Want {
		delete(e.fights, s.Key)
		return false
	}
	if f == nil {
		undone := e.past.host != nil && s.Have != s.Want && e.past.host.Label(s.Key) == s.Want
		if !undone {
			return false
		}
		f = e.startFight(s.Key, s.Want)
	}
	return f.concedes(s.Have, now)
}

// concedesRecord treats the record as one more label, which is right when no key is missing from it.
func (e *entry) concedesRecord(whole bool, now time.Time) bool {
	f := e.fights[recordKey]
	if f == nil && (whole || e.past.host == nil || e.past.host.Record == "" || e.past.host.Record == e.host.Record) {
		return false
	} else if f == nil {
		f = e.startFight(recordKey, classify.Label{Present: true})
	}
	return f.concedes(classify.Label{Present: whole}, now)
}

func (e *entry) startFight(key string, want classify.Label) *fight {
	if e.fights == nil {
		e.fights = map[string]*fight{}
	}
	e.fights[key] = &fight{want: want}
	return e.fights[key]
}

func (f *fight) concedes(have classify.Label, now time.Time) bool {
	if have != f.seen {
		f.contested = f.contested && now.Sub(f.changed) < FightWindow
		f.flipping = f.contested && (f.flipping || f.seen == f.want)
		f.seen, f.changed = have, now
	}
	f.repairs = slices.DeleteFunc(f.repairs, func(at time.Time) bool { return now.Sub(at) >= FightWindow })
	if have == f.want {
		return f.flipping && now.Sub(f.changed) < FightWindow
	}
	f.contested = f.contested || len(f.repairs) >= MaxRepairs
	return f.contested
}

// repaired counts a write that went through, so that a retry is not taken for another round.
func (e *entry) repaired(w classify.Write, now time.Time) {
	for key, f := range e.fights {
		if _, written := w.Changes[key]; written || key == recordKey && len(w.Changes) == 0 && w.Needed() {
			f.repairs, f.seen, f.changed = append(f.repairs, now), f.want, now
		}
		if !f.contested && now.Sub(f.changed) >= FightWindow {
			delete(e.fights, key)
		}
	}
}

// EndFights gives a rule's key a fresh start. That is due when the rule is deleted, so that its label goes, and again once
// it is gone: until then assisted-service removes its label, even where a cluster-wide rule gives the same one.
func (s *Store) EndFights(rule *classify.Rule) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for e := range s.in(rule.Namespace) {
		if e.fights[rule.Key] != nil {
			delete(e.fights, rule.Key)
			s.wake(e.host.ID(), false)
		}
	}
}
