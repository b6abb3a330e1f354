package rules

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/agent-classifier/agent-classifier/internal/classify"
)

var (
	errRulesBehind  = errors.New("the watch of the rules is behind the API server")
	errLabelsBehind = errors.New("the watch of Namespaces is behind the API server")
)

// draft is one scope as the watches had it, to be held against a read that began later.
type draft struct {
	rules  map[string]*classify.Rule
	labels labels.Set
	// filled has, for each rule that is to be in force but came without its query, the one that was read.
	filled map[*classify.Rule]*classify.Rule
	// fresh names the namespaced rules that are to come into force, and lastGood has what the read found in force.
	fresh    []string
	lastGood map[string]*classify.Rule

	// unmatched counts the live rules that the read has yet to bring.
	unmatched             int
	surprise, staleLabels bool
}

// drafts are by scope.
type drafts map[string]*draft

func (ds drafts) of(scope string) *draft {
	if ds[scope] == nil {
		ds[scope] = &draft{}
	}
	return ds[scope]
}

func (t *Tracker) draft(scope string) *draft {
	d := &draft{rules: map[string]*classify.Rule{}, labels: t.namespaces[scope], filled: map[*classify.Rule]*classify.Rule{}}
	d.lastGood = map[string]*classify.Rule{}
	screened := map[*classify.Rule]*classify.Rule{}
	for _, rule := range t.inForce.In(scope) {
		if !rule.Deleting {
			screened[rule.Stored()] = rule
		}
	}
	kept, excess := classify.Limit(t.rulesIn(scope))
	for i, rule := range slices.Concat(kept, excess) {
		if d.rules[rule.Name] = rule; rule.Deleting {
			continue
		}
		if d.unmatched++; i >= len(kept) || scope == classify.Everywhere {
			continue
		}
		if d.rules[rule.Name] = cmp.Or(screened[rule], rule); screened[rule] == nil {
			d.fresh = append(d.fresh, rule.Name)
		}
		if t.seen[scope][rule.Name].unread {
			d.filled[rule] = rule
		}
	}
	return d
}

// check takes in a rule that was read. One that is being deleted gives no label, however far its deletion has got.
// An error says that the API server has gone back.
func (d *draft) check(stored *classify.Rule) error {
	drafted := d.rules[stored.Name]
	known := drafted != nil && drafted.UID == stored.UID
	switch {
	case known && stored.Generation < drafted.Generation:
		d.surprise = true
		return fmt.Errorf("the rule %s has gone back to generation %d, as after a restore", stored.Title(), stored.Generation)
	case stored.Deleting:
	case !known || drafted.Deleting || stored.Generation != drafted.Generation || !sameMarks(stored, drafted):
		d.surprise = true
	default:
		if stored.LastGood != nil {
			d.lastGood[stored.Name] = stored.LastGood
		}
		if d.unmatched--; d.filled[drafted] != nil {
			stored.Stopped = drafted.Stopped
			d.filled[drafted], d.rules[stored.Name] = stored, stored
		}
	}
	return nil
}

// behind is nil if the read found the scope as it was drafted.
func (d *draft) behind() error {
	switch {
	case d.surprise || d.unmatched != 0:
		return errRulesBehind
	case d.staleLabels:
		return errLabelsBehind
	default:
		return nil
	}
}

// differences gives the rules that a set lacks, and its live ones that have vanished.
func (d *draft) differences(set *classify.RuleSet, scope string) (added, removed []*classify.Rule) {
	inForce := sets.New(set.In(scope)...).Insert(set.Excess(scope)...)
	for _, rule := range d.rules {
		if !inForce.Has(rule) {
			added = append(added, rule)
		}
	}
	for rule := range inForce {
		if d.rules[rule.Name] == nil && !rule.Deleting {
			removed = append(removed, rule)
		}
	}
	return added, removed
}

// applyTo gives a set with the drafts' scopes as they are drafted, and the rules that have come or gone.
func (ds drafts) applyTo(set *classify.RuleSet) (_ *classify.RuleSet, changed []*classify.Rule) {
	var put, gone []*classify.Rule
	namespaces := map[string]labels.Set{}
	for scope, d := range ds {
		if scope != classify.Everywhere {
			namespaces[scope] = d.labels
		}
		added, removed := d.differences(set, scope)
		put, gone = append(put, added...), append(gone, removed...)
	}
	return set.Without(gone...).With(put...).WithNamespaces(namespaces), append(put, gone...)
}
