package rules

import (
	"cmp"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/agent-classifier/agent-classifier/internal/classify"
)

// InForce gives the set to decide a namespace's hosts on, or nil while they have to wait until they are Released.
func (t *Tracker) InForce(namespace string) *classify.RuleSet {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.bursts[classify.Everywhere].holds() || t.bursts[namespace].holds() {
		return nil
	}
	return t.inForce
}

// Get gives the rule of a name as it was last seen, which is zero once it has vanished, and the set that was last confirmed.
func (t *Tracker) Get(id types.NamespacedName) (Seen, *classify.RuleSet) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.seen[id.Namespace][id.Name], t.inForce
}

// All gives every rule as it was last seen.
func (t *Tracker) All() []Seen {
	t.mu.Lock()
	defer t.mu.Unlock()
	var all []Seen
	for _, rules := range t.seen {
		all = slices.AppendSeq(all, maps.Values(rules))
	}
	return all
}

// Latest gives what a new rule in a scope would meet, confirmed or not.
func (t *Tracker) Latest(scope string) *classify.RuleSet {
	t.mu.Lock()
	defer t.mu.Unlock()
	var rules []*classify.Rule
	for _, seen := range t.seen[classify.Everywhere] {
		// A standby knows what is held only from the status.
		rules = append(rules, cmp.Or(classify.AsReported(seen.Object), classify.RuleOf(seen.Object)))
	}
	namespaces := map[string]labels.Set{}
	for name := range t.namespacesIn(scope) {
		rules, namespaces[name] = append(rules, t.rulesIn(name)...), t.namespaces[name]
	}
	return new(classify.RuleSet).With(rules...).WithNamespaces(namespaces)
}

func (t *Tracker) rulesIn(scope string) []*classify.Rule {
	rules := make([]*classify.Rule, 0, len(t.seen[scope]))
	for _, seen := range t.seen[scope] {
		rules = append(rules, seen.Rule)
	}
	return rules
}

// namespacesIn gives those of a scope that anything is known of.
func (t *Tracker) namespacesIn(scope string) sets.Set[string] {
	if scope != classify.Everywhere {
		return sets.New(scope)
	}
	return sets.KeySet(t.seen).Union(sets.KeySet(t.namespaces)).Union(sets.KeySet(t.bursts)).
		Insert(t.inForce.Scopes()...).Delete(classify.Everywhere)
}
