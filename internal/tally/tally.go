// Package tally keeps a running count for each rule in force, so that no event costs a pass over the fleet.
// It has no client, and decides nothing.
package tally

import (
	"sync"

	"k8s.io/apimachinery/pkg/types"

	"github.com/agent-classifier/agent-classifier/internal/classify"
)

// Book is safe for concurrent use.
type Book struct {
	wake func(rule types.NamespacedName)

	mu         sync.Mutex
	accounts   map[types.NamespacedName]*account
	population map[string]int
	// sheets has those of each scope.
	sheets map[string]map[*classify.Rule]*sheet
}

// account is a host's last decision, as it is counted.
type account struct {
	uid     types.UID
	entries []Entry
}

// sheet is the count for one version of a rule.
type sheet struct {
	classify.Tally

	decided int
	// applied is set for good once every host in scope has been decided on this version.
	applied bool
}

// New makes an empty Book. It calls wake, which must not block or call back, when a rule's Report may have changed.
func New(wake func(rule types.NamespacedName)) *Book {
	return &Book{
		wake: wake, accounts: map[types.NamespacedName]*account{},
		population: map[string]int{}, sheets: map[string]map[*classify.Rule]*sheet{},
	}
}

// Track has the book count for these rules of a scope, and no others. It gives those that are new to it.
func (b *Book) Track(scope string, rules []*classify.Rule) (fresh []*classify.Rule) {
	b.mu.Lock()
	defer b.mu.Unlock()
	sheets := make(map[*classify.Rule]*sheet, len(rules))
	for _, rule := range rules {
		if sheets[rule] = b.sheets[scope][rule]; sheets[rule] == nil {
			sheets[rule], fresh = &sheet{applied: b.population[scope] == 0}, append(fresh, rule)
		}
	}
	if b.sheets[scope] = sheets; len(sheets) == 0 {
		delete(b.sheets, scope)
	}
	return fresh
}

// AddHost has every rule that is not yet applied wait for a host, unless the book has it already.
func (b *Book) AddHost(host *classify.Host) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.accounts[host.ID()] == nil {
		b.accounts[host.ID()] = &account{uid: host.UID}
		b.population[host.Namespace]++
		b.population[classify.Everywhere]++
	}
}

// RemoveHost takes a host out of every count.
func (b *Book) RemoveHost(id types.NamespacedName) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.accounts[id] == nil {
		return
	}
	b.count(id, b.accounts[id].entries, -1)
	delete(b.accounts, id)
	for _, scope := range []string{id.Namespace, classify.Everywhere} {
		if b.population[scope]--; b.population[scope] == 0 {
			delete(b.population, scope)
		}
		for rule := range b.sheets[scope] {
			b.advance(rule)
		}
	}
}

// Enter replaces a host's part in the counts.
func (b *Book) Enter(host *classify.Host, entries []Entry) {
	b.mu.Lock()
	defer b.mu.Unlock()
	a := b.accounts[host.ID()]
	if a == nil || a.uid != host.UID {
		return
	}
	gone, added := differences(a.entries, entries), differences(entries, a.entries)
	a.entries = entries
	b.count(host.ID(), gone, -1)
	b.count(host.ID(), added, 1)
	for _, e := range added {
		b.advance(e.rule)
	}
}

// differences gives the entries that others does not have in the same place. Rules mostly keep their places.
func differences(entries, others []Entry) []Entry {
	var rest []Entry
	for i, e := range entries {
		if i >= len(others) || others[i] != e {
			rest = append(rest, e)
		}
	}
	return rest
}

func (b *Book) count(host types.NamespacedName, entries []Entry, delta int) {
	for _, e := range entries {
		if s := b.sheets[e.rule.Namespace][e.rule]; s != nil {
			s.decided += delta
			s.Add(host, e.outcome.Value(), delta)
		}
	}
}

func (b *Book) advance(rule *classify.Rule) {
	if s := b.sheets[rule.Namespace][rule]; s != nil {
		if s.applied = s.applied || s.decided == b.population[rule.Namespace]; s.applied || s.Overruns >= classify.MaxOverruns {
			b.wake(rule.ID())
		}
	}
}

// Summary gives the count for a version of a rule so far, which is zero unless it is in force.
func (b *Book) Summary(rule *classify.Rule) classify.Summary {
	b.mu.Lock()
	defer b.mu.Unlock()
	s := b.sheets[rule.Namespace][rule]
	switch {
	case s == nil:
		return classify.Summary{}
	case !s.applied:
		return classify.Summary{Counts: s.Counts}
	default:
		return s.Summary()
	}
}

// Counts gives the counts of every rule that has been applied.
func (b *Book) Counts() map[*classify.Rule]classify.Counts {
	b.mu.Lock()
	defer b.mu.Unlock()
	counts := map[*classify.Rule]classify.Counts{}
	for _, sheets := range b.sheets {
		for rule, s := range sheets {
			if s.applied && !rule.Deleting {
				counts[rule] = s.Counts
			}
		}
	}
	return counts
}
