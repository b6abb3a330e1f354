// Package tally keeps a running count for each rule in force, so that no event costs a pass over the fleet.
// It has no client, and decides nothing.
package tally

import (
	"sync"
	"unique"

	"k8s.io/apimachinery/pkg/types"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/intern"
)

// Book is safe for concurrent use.
type Book struct {
	wake func(rule types.NamespacedName)

	mu         sync.Mutex
	accounts   map[types.NamespacedName]*account
	population map[string]int
	lines      intern.Lists[line]
	// sheets has those of each scope.
	sheets map[string]map[*classify.Rule]*sheet
}

// account is a host's last decision, as it is counted.
type account struct {
	uid   types.UID
	lines []line
}

// line names a sheet and not a rule, since a rule that leaves the set and comes back is counted afresh.
// There is one for every pair of a host and a rule, but few distinct outcomes.
type line struct {
	sheet   *sheet
	outcome unique.Handle[classify.Outcome]
}

// sheet is the count for one version of a rule.
type sheet struct {
	classify.Tally

	rule    *classify.Rule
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
			sheets[rule], fresh = &sheet{rule: rule, applied: b.population[scope] == 0}, append(fresh, rule)
		}
	}
	if b.sheets[scope] = sheets; len(sheets) == 0 {
		delete(b.sheets, scope)
	}
	return fresh
}

// Drop stops counting for a rule.
func (b *Book) Drop(rule *classify.Rule) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if delete(b.sheets[rule.Namespace], rule); len(b.sheets[rule.Namespace]) == 0 {
		delete(b.sheets, rule.Namespace)
	}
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
	count(id, b.accounts[id].lines, -1)
	delete(b.accounts, id)
	for _, scope := range []string{id.Namespace, classify.Everywhere} {
		if b.population[scope]--; b.population[scope] == 0 {
			delete(b.population, scope)
		}
		for _, s := range b.sheets[scope] {
			b.advance(s)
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
	lines := make([]line, 0, len(entries))
	for _, e := range entries {
		if s := b.sheets[e.Rule.Namespace][e.Rule]; s != nil {
			lines = append(lines, line{s, unique.Make(e.Outcome)})
		}
	}
	gone, added := differences(a.lines, lines), differences(lines, a.lines)
	a.lines = b.lines.Share(lines)
	count(host.ID(), gone, -1)
	count(host.ID(), added, 1)
	for _, l := range added {
		b.advance(l.sheet)
	}
}

// differences gives the lines that others does not have in the same place. Rules mostly keep their places.
func differences(lines, others []line) []line {
	var rest []line
	for i, l := range lines {
		if i >= len(others) || others[i] != l {
			rest = append(rest, l)
		}
	}
	return rest
}

func count(host types.NamespacedName, lines []line, delta int) {
	for _, l := range lines {
		l.sheet.decided += delta
		l.sheet.Add(host, l.outcome.Value(), delta)
	}
}

func (b *Book) advance(s *sheet) {
	if s.applied = s.applied || s.decided == b.population[s.rule.Namespace]; s.applied || s.Overruns >= classify.MaxOverruns {
		b.wake(s.rule.ID())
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

// Each visits the tally of every rule that has been applied. visit must not block or call back.
func (b *Book) Each(visit func(*classify.Rule, *classify.Tally)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, sheets := range b.sheets {
		for rule, s := range sheets {
			if s.applied && !rule.Deleting {
				visit(rule, &s.Tally)
			}
		}
	}
}
