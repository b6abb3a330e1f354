// Package preview tells what a forecast changes: for each rule, each Agent and each NodePool. It decides nothing.
package preview

import (
	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/cli/forecast"
)

// Preview is the difference between a hub's labels and those that it would have.
type Preview struct {
	Summary   Summary  `json:"summary"`
	Rules     []*Rule  `json:"rules"`
	Agents    []Agent  `json:"agents"`
	NodePools []Pool   `json:"nodePools,omitempty"`
	Notes     []string `json:"notes,omitempty"`
}

// Summary counts Agents, and the changes to their labels.
type Summary struct {
	Agents        int   `json:"agents"`
	ChangedAgents int   `json:"changedAgents"`
	Labels        Tally `json:"labels"`
}

// Tally counts labels. One that gets another value is Changed.
type Tally struct {
	Gained  int `json:"gained"`
	Lost    int `json:"lost"`
	Changed int `json:"changed"`
}

func (t *Tally) count(s *classify.Settlement) {
	switch {
	case !s.Have.Present:
		t.Gained++
	case !s.Want.Present:
		t.Lost++
	default:
		t.Changed++
	}
}

// Agent is one Agent's outcome.
type Agent struct {
	fleet.Ref

	// Labels are the classification labels that it would have, by their full keys.
	Labels  map[string]string `json:"labels"`
	Changes []Change          `json:"changes,omitempty"`
}

// Change is what happens to one key. From and To are nil for no label.
type Change struct {
	Key  string  `json:"key"`
	From *string `json:"from,omitzero"`
	To   *string `json:"to,omitzero"`
}

// Rule is one rule's part in the changes.
type Rule struct {
	fleet.RuleRef
	// In the Tally, a value that replaces another is Changed for the rule that gives it, and Lost for one that gave the old.
	Tally

	Action   forecast.Action `json:"action"`
	Matched  int             `json:"matched"`
	Shadowed int             `json:"shadowed"`
	Failed   int             `json:"failed"`
	// Faults say what is illegal in the rule, which then gives nothing.
	Faults []string `json:"faults,omitempty"`
	// Errors and NotBoolean are by cause, and Ties by the rule that wins them.
	Errors     []fleet.Group `json:"errors,omitempty"`
	NotBoolean []fleet.Group `json:"notBoolean,omitempty"`
	Ties       []fleet.Group `json:"ties,omitempty"`

	title                    string
	errors, notBoolean, ties fleet.Groups
}

// Of reads a forecast that has been run.
func Of(f *forecast.Forecast) *Preview {
	p := &Preview{Summary: Summary{Agents: len(f.Outcomes)}, NodePools: poolsOf(f)}
	p.Notes = f.After.Notes
	rules := map[*forecast.Rule]*Rule{}
	for _, rule := range f.Rules {
		rules[rule] = ruleOf(rule)
		p.Rules = append(p.Rules, rules[rule])
	}
	for _, o := range f.Outcomes {
		agent := Agent{Ref: o.Ref, Labels: map[string]string{}}
		for i := range o.Decision {
			s := &o.Decision[i]
			agent.take(s)
			for _, ballot := range s.Ballots {
				rules[f.RuleOf(ballot)].observe(o.Ref, s, ballot)
			}
			if s.Want != s.Have {
				p.Summary.Labels.count(s)
				credit(f, rules, o.Host, s)
			}
		}
		if p.Agents = append(p.Agents, agent); len(agent.Changes) > 0 {
			p.Summary.ChangedAgents++
		}
	}
	for _, rule := range p.Rules {
		rule.Errors, rule.NotBoolean, rule.Ties = rule.errors.Sorted(), rule.notBoolean.Sorted(), rule.ties.Sorted()
	}
	return p
}

func (a *Agent) take(s *classify.Settlement) {
	if s.Want.Present {
		a.Labels[v1beta1.LabelPrefix+s.Key] = s.Want.Value
	}
	if s.Want != s.Have {
		a.Changes = append(a.Changes, Change{Key: s.Key, From: forecast.ValueOf(s.Have), To: forecast.ValueOf(s.Want)})
	}
}

func ruleOf(rule *forecast.Rule) *Rule {
	r := &Rule{
		RuleRef: fleet.RefOf(rule.Rule.Rule), Action: rule.Action, title: fleet.Title(rule.Rule.Rule),
		errors: fleet.Groups{}, notBoolean: fleet.Groups{}, ties: fleet.Groups{},
	}
	for _, fault := range rule.Faults {
		r.Faults = append(r.Faults, "spec."+fault.Field+": "+fault.Message)
	}
	return r
}

func (r *Rule) observe(agent fleet.Ref, s *classify.Settlement, ballot classify.Ballot) {
	switch verdict := ballot.Verdict; {
	case s.Holds(ballot):
		r.Matched++
	case s.Shadows(ballot):
		r.Shadowed++
		if s.TiedWith(ballot) != nil {
			r.ties.Add(fleet.Title(s.Ballots[0].Rule), agent)
		}
	case verdict.Fails():
		r.Failed++
		r.errors.Add(verdict.Cause, agent)
	case verdict.Kind == classify.NotBoolean:
		r.notBoolean.Add(verdict.Cause, agent)
	}
}

// credit counts a change for the rule that gives the new value, and for the one that gave the old.
func credit(f *forecast.Forecast, rules map[*forecast.Rule]*Rule, host *fleet.Host, s *classify.Settlement) {
	var winner *forecast.Rule
	if s.Ground == classify.ByRule {
		winner = f.RuleOf(s.Ballots[0])
		rules[winner].count(s)
	}
	if !s.Have.Present {
		return
	}
	if giver := f.Giver(host, s); giver != nil && giver != winner {
		rules[giver].Lost++
	}
}
