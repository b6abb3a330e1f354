package classify

import (
	"cmp"
	"hash/crc32"
	"iter"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
)

// Everywhere is the scope of cluster-wide rules. Every other scope is a namespace.
const Everywhere = ""

// MaxRules is the number of live rules that one namespace can have in force.
const MaxRules = 1000

// RuleSet is the rules in force at one moment, with the Namespaces' labels that their selectors read. It never changes:
// each method that gives another shares with it the scopes that are the same. The zero RuleSet is empty.
type RuleSet struct {
	// shards keep a change to one namespace from copying the entries of thousands.
	shards [64]map[string]scope
}

type scope struct {
	rules, excess []*Rule
	labels        labels.Set
	exists        bool
}

func (s *RuleSet) shard(name string) *map[string]scope {
	return &s.shards[crc32.ChecksumIEEE([]byte(name))%uint32(len(s.shards))]
}

func (s *RuleSet) scope(name string) scope { return (*s.shard(name))[name] }

// edit gives the set with some scopes changed.
func (s *RuleSet) edit(names iter.Seq[string], change func(name string, sc *scope)) *RuleSet {
	next, copied := *s, map[*map[string]scope]bool{}
	for name := range names {
		shard, sc := next.shard(name), next.scope(name)
		if !copied[shard] {
			shared := *shard
			*shard, copied[shard] = make(map[string]scope, len(shared)+1), true
			maps.Copy(*shard, shared)
		}
		change(name, &sc)
		if (*shard)[name] = sc; len(sc.rules) == 0 && !sc.exists {
			delete(*shard, name)
		}
	}
	return &next
}

// replace gives the set in which each rule of the given ones' scopes has become what becomes says, or for nil is gone.
func (s *RuleSet) replace(given []*Rule, add bool, becomes func(old *Rule, namesakes []*Rule) *Rule) *RuleSet {
	byScope, byID := map[string][]*Rule{}, map[types.NamespacedName][]*Rule{}
	for _, rule := range given {
		byScope[rule.Namespace], byID[rule.ID()] = append(byScope[rule.Namespace], rule), append(byID[rule.ID()], rule)
	}
	return s.edit(maps.Keys(byScope), func(name string, sc *scope) {
		var rules []*Rule
		if add {
			rules = byScope[name]
		}
		for _, rule := range slices.Concat(sc.rules, sc.excess) {
			if namesakes := byID[rule.ID()]; namesakes != nil {
				rule = becomes(rule, namesakes)
			}
			if rule != nil {
				rules = append(rules, rule)
			}
		}
		sc.rules, sc.excess = Limit(rules)
	})
}

// With gives the set with rules put in, each in the place of the one of its name. If that was another object, or gave
// another key or value, it stays as being deleted, so that its label goes.
func (s *RuleSet) With(rules ...*Rule) *RuleSet {
	return s.replace(rules, true, func(old *Rule, namesakes []*Rule) *Rule {
		if slices.ContainsFunc(namesakes, old.SameLineage) {
			return nil
		}
		return old.deleting()
	})
}

// Without gives the set in which the rules of these names are being deleted.
func (s *RuleSet) Without(rules ...*Rule) *RuleSet {
	return s.replace(rules, false, func(old *Rule, _ []*Rule) *Rule { return old.deleting() })
}

// Forget gives the set with no trace of a rule that is being deleted, and whose labels have gone.
func (s *RuleSet) Forget(rule *Rule) *RuleSet {
	return s.edit(slices.Values([]string{rule.Namespace}), func(_ string, sc *scope) {
		sc.rules = slices.DeleteFunc(slices.Clone(sc.rules), func(other *Rule) bool { return other == rule })
	})
}

// WithNamespaces gives the set with the labels of some Namespaces. Those of one that does not exist are nil.
func (s *RuleSet) WithNamespaces(namespaces map[string]labels.Set) *RuleSet {
	return s.edit(maps.Keys(namespaces), func(name string, sc *scope) {
		sc.labels, sc.exists = namespaces[name], namespaces[name] != nil
	})
}

// Limit parts the rules of one scope into those that can be in force, by name, and the newest, which are too many.
func Limit(rules []*Rule) (kept, excess []*Rule) {
	live := 0
	for _, rule := range slices.SortedStableFunc(slices.Values(rules), byAge) {
		if !rule.Deleting && !rule.ClusterWide() {
			live++
		}
		if live > MaxRules && !rule.Deleting {
			excess = append(excess, rule)
		} else {
			kept = append(kept, rule)
		}
	}
	slices.SortStableFunc(kept, func(a, b *Rule) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), trueFirst(a.Deleting, b.Deleting))
	})
	return kept, excess
}

// byAge puts a rule that is yet to be stored last.
func byAge(a, b *Rule) int {
	return cmp.Or(trueFirst(b.Created.IsZero(), a.Created.IsZero()), a.Created.Compare(b.Created), strings.Compare(a.Name, b.Name))
}

// In gives the rules in force in a scope, those that are being deleted included. The caller may not change the list.
func (s *RuleSet) In(scope string) []*Rule { return s.scope(scope).rules }

// Excess gives the rules of a namespace that are past MaxRules, and so take no part.
func (s *RuleSet) Excess(namespace string) []*Rule { return s.scope(namespace).excess }

// Scopes gives, in order, the scopes that have a rule or a known Namespace.
func (s *RuleSet) Scopes() []string {
	var names []string
	for _, shard := range s.shards {
		names = slices.AppendSeq(names, maps.Keys(shard))
	}
	slices.Sort(names)
	return names
}

// All gives every rule, excess included, in the order of their scopes.
func (s *RuleSet) All() []*Rule {
	var all []*Rule
	for _, name := range s.Scopes() {
		all = append(append(all, s.In(name)...), s.Excess(name)...)
	}
	return all
}

// Named gives the rules with an ID: at most one that is live, after any that are being deleted.
func (s *RuleSet) Named(id types.NamespacedName) []*Rule {
	var named []*Rule
	for _, rules := range [][]*Rule{s.In(id.Namespace), s.Excess(id.Namespace)} {
		for _, rule := range rules {
			if rule.Name == id.Name {
				named = append(named, rule)
			}
		}
	}
	return named
}

// Live gives the rule with an ID that is not being deleted, or nil.
func (s *RuleSet) Live(id types.NamespacedName) *Rule {
	if named := s.Named(id); len(named) > 0 && !named[len(named)-1].Deleting {
		return named[len(named)-1]
	}
	return nil
}

// Candidates are the rules that a host in a namespace is decided on, whatever their selectors say.
func (s *RuleSet) Candidates(namespace string) []*Rule {
	if namespace == Everywhere {
		return s.In(Everywhere)
	}
	return slices.Concat(s.In(Everywhere), s.In(namespace))
}

// NeedsNamespaces reports whether some rule selects by the labels of Namespaces.
func (s *RuleSet) NeedsNamespaces() bool {
	return slices.ContainsFunc(s.In(Everywhere), (*Rule).NeedsNamespace)
}

// CanDecide is false for a namespace whose labels a selector needs and the set lacks.
func (s *RuleSet) CanDecide(namespace string) bool {
	return s.scope(namespace).exists || !s.NeedsNamespaces()
}

// Covers reports whether a rule, of this set or not, is in scope for a host.
func (s *RuleSet) Covers(rule *Rule, host *Host) bool {
	return rule.covers(host, s.scope(host.Namespace).labels)
}

// Ballots gives the rules in scope for a host, in the order of the Candidates. Only those that may not be run have a verdict yet.
func (s *RuleSet) Ballots(host *Host) []Ballot {
	candidates, namespace := s.Candidates(host.Namespace), s.scope(host.Namespace).labels
	ballots := make([]Ballot, 0, len(candidates))
	for _, rule := range candidates {
		if rule.covers(host, namespace) {
			ballots = append(ballots, ballotOf(rule, host))
		}
	}
	return ballots
}
