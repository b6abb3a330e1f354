package classify

import "slices"

// Effect is what going from one set of rules to another does to the hosts that have been added to it.
type Effect struct {
	Before, After *RuleSet

	Hosts, ChangedHosts int
	Labels              Moves

	byRule map[*Rule]*RuleEffect
}

// Moves counts labels. One that gets another value is Changed.
type Moves struct {
	Gained  int `json:"gained"`
	Lost    int `json:"lost"`
	Changed int `json:"changed"`
}

// RuleEffect is one rule's part in an Effect. A value that replaces another is Changed for the rule that gives it,
// and Lost for one that gave the old.
type RuleEffect struct {
	Tally
	Moves

	// Errors counts the error labels among the Gained and Changed, and Spoilt those of them that replace the rule's own value.
	Errors, Spoilt int
}

// EffectOf starts to add up the effect of going from this set to another.
func (s *RuleSet) EffectOf(after *RuleSet) *Effect {
	return &Effect{Before: s, After: after, byRule: map[*Rule]*RuleEffect{}}
}

// On gives the part of a rule of the set After.
func (e *Effect) On(rule *Rule) *RuleEffect {
	if e.byRule[rule] == nil {
		e.byRule[rule] = &RuleEffect{}
	}
	return e.byRule[rule]
}

// Add takes in a host's decision on the set After.
func (e *Effect) Add(host *Host, decision Decision) {
	changed := false
	for i := range decision {
		s := &decision[i]
		for _, b := range s.Ballots {
			e.On(b.Rule).Add(host.ID(), s.OutcomeOf(host, b), 1)
		}
		if s.Want != s.Have {
			changed = true
			e.Labels.count(s)
			e.credit(host, s)
		}
	}
	if e.Hosts++; changed {
		e.ChangedHosts++
	}
}

func (m *Moves) count(s *Settlement) {
	switch {
	case !s.Have.Present:
		m.Gained++
	case !s.Want.Present:
		m.Lost++
	default:
		m.Changed++
	}
}

// credit counts a change for the rule that gives the new value, and for the one that gave the old.
func (e *Effect) credit(host *Host, s *Settlement) {
	giver := e.Giver(host, s)
	if s.Ground == ByRule {
		// Of the rules that give the value, one that has changed is the cause.
		i := slices.IndexFunc(s.Ballots, func(b Ballot) bool { return b.Gives() == s.Want && e.Was(b.Rule) != b.Rule })
		winner := s.Ballots[max(i, 0)]
		on := e.On(winner.Rule)
		if on.count(s); winner.Verdict.Fails() {
			on.Errors++
			if giver == winner.Rule && !IsErrorValue(s.Have.Value) {
				on.Spoilt++
			}
		}
		if giver == winner.Rule {
			return
		}
	}
	if giver != nil {
		e.On(giver).Lost++
	}
}

// Was gives the version that a rule of the set After had Before, or nil for a new one.
func (e *Effect) Was(rule *Rule) *Rule {
	for _, was := range e.Before.Named(rule.ID()) {
		if was.SameLineage(rule) && (rule.Deleting || !was.Deleting) {
			return was
		}
	}
	return nil
}

// Giver finds the rule of the set After that the label which a host has now most likely came from, or nil.
func (e *Effect) Giver(host *Host, s *Settlement) *Rule {
	var best *Rule
	bestScore := 0
	for _, rule := range e.After.Candidates(host.Namespace) {
		if rule.Key != s.Key || !rule.CouldGive(s.Have) {
			continue
		}
		was := e.Was(rule)
		if !e.After.Covers(rule, host) && (was == nil || !e.Before.Covers(was, host)) {
			continue
		}
		score := 0
		if !rule.Computed() || s.Have.Value == rule.ErrorValue() {
			score = 3
		} else if was != nil {
			score = 1
		}
		if score > 0 && was != rule {
			score++
		}
		if score > bestScore {
			best, bestScore = rule, score
		}
	}
	return best
}
