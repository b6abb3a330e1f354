package ledger

import (
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/classify"
)

// revision is a rule as it stands between two changes, with the tally of the Agents that were decided on it.
type revision struct {
	*classify.Rule

	// object is the latest version, or nil once the rule has vanished.
	object  v1beta1.Classification
	stopped bool
	tally   tally
	// applied is set for good once every Agent in scope has been decided on this revision.
	applied bool
}

// SetRule takes over a new version of a rule.
func (l *Ledger) SetRule(object v1beta1.Classification) {
	next := &revision{Rule: classify.RuleOf(object), object: object, stopped: v1beta1.IsStopped(object)}
	l.mu.Lock()
	defer l.mu.Unlock()
	defer l.wakeRule(next.ID())

	old := l.rules[next.ID()]
	switch {
	case old == nil:
	case old.object.GetUID() != object.GetUID() || old.Key != next.Key || old.Value != next.Value:
		l.retire(old)
		old = nil
	case old.object.GetGeneration() == object.GetGeneration() && old.Deleting == next.Deleting:
		next.stopped = next.stopped || old.stopped
		if old.stopped == next.stopped && old.Overridable == next.Overridable {
			old.object = object
			return
		}
	}
	l.revise(old, next)
}

// RemoveRule records that a rule has vanished. It counts as being deleted until its Agents have been decided again.
func (l *Ledger) RemoveRule(id types.NamespacedName) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if r := l.rules[id]; r != nil {
		l.retire(r)
		l.wakeRule(id)
	}
}

// IsLive reports whether the ledger has the rule, and not as being deleted.
func (l *Ledger) IsLive(id types.NamespacedName) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.rules[id] != nil && !l.rules[id].Deleting
}

// HasRule reports whether the ledger has seen this generation of a rule, or a later one.
func (l *Ledger) HasRule(object v1beta1.Classification) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	r := l.rules[types.NamespacedName{Namespace: object.GetNamespace(), Name: object.GetName()}]
	return r != nil && r.object.GetUID() == object.GetUID() && r.object.GetGeneration() >= object.GetGeneration()
}

// revise puts next in the place of old, if any, and has the Agents in scope decided again.
func (l *Ledger) revise(old, next *revision) {
	scope := next.Namespace
	if i := slices.Index(l.revisions[scope], old); i >= 0 {
		l.revisions[scope][i] = next
	} else {
		l.revisions[scope] = append(l.revisions[scope], next)
	}
	if next.object != nil {
		l.rules[next.ID()] = next
	}
	if next.Deleting {
		l.endFights(scope, next.Key)
	}
	l.unsettle(scope)
}

func (l *Ledger) retire(r *revision) {
	delete(l.rules, r.ID())
	switch {
	case !l.leading():
		l.drop(r)
	case r.Deleting:
		r.object = nil
		l.advance(r)
	default:
		deleting := *r.Rule
		deleting.Deleting = true
		l.revise(r, &revision{Rule: &deleting})
	}
	l.endFights(r.Namespace, r.Key)
}

func (l *Ledger) drop(r *revision) {
	l.revisions[r.Namespace] = slices.DeleteFunc(l.revisions[r.Namespace], func(other *revision) bool { return other == r })
	if len(l.revisions[r.Namespace]) == 0 {
		delete(l.revisions, r.Namespace)
	}
}

// advance acts on a change in a revision's tally, or in the number of Agents in its scope.
func (l *Ledger) advance(r *revision) {
	if !r.applied {
		r.applied = l.leading() && !l.held(r.Namespace) && r.tally.decided == l.population(r.Namespace)
	}
	switch {
	case r.tally.overruns >= classify.MaxOverruns && l.rules[r.ID()] == r:
		l.revise(r, &revision{Rule: r.Rule, object: r.object, stopped: true})
		l.wakeRule(r.ID())
	case !r.applied:
	case r.object != nil:
		l.wakeRule(r.ID())
	case len(r.tally.notes[refusal]) == 0:
		l.drop(r)
	}
}
