// Package preview tells what a forecast changes: for each rule, each Agent and each NodePool.
// It also judges whether the change may pass a gate.
package preview

import (
	"math"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/cli/forecast"
)

// Preview is the difference between a hub's labels and those that it would have.
type Preview struct {
	Gate       *Gate       `json:"gate,omitzero"`
	Objections []Objection `json:"objections,omitempty"`
	Summary    Summary     `json:"summary"`
	Rules      []*Row      `json:"rules"`
	Agents     []Agent     `json:"agents"`
	NodePools  []Pool      `json:"nodePools,omitempty"`
	// NodePoolsUnread says why the hub may have NodePools that were not checked.
	NodePoolsUnread string   `json:"nodePoolsUnread,omitempty"`
	Notes           []string `json:"notes,omitempty"`

	noun     fleet.Noun
	poolNoun string
}

// Summary counts Agents, and the changes to their labels.
type Summary struct {
	Agents        int            `json:"agents"`
	ChangedAgents int            `json:"changedAgents"`
	Labels        classify.Moves `json:"labels"`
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

// Row is one rule's part in the changes.
type Row struct {
	fleet.RuleRef
	classify.Moves

	Action   forecast.Action `json:"action"`
	Matched  int             `json:"matched"`
	Shadowed int             `json:"shadowed"`
	Failed   int             `json:"failed"`
	// ApprovalToken is that of a cluster-wide rule's spec, and Held is set if the spec would not come into force.
	ApprovalToken string      `json:"approvalToken,omitempty"`
	Held          *fleet.Hold `json:"held,omitempty"`
	// Faults say what is illegal in the rule, which then gives nothing.
	Faults []string `json:"faults,omitempty"`
	// Errors and NotBoolean are by cause, and Ties by the rule that wins them.
	Errors     []fleet.Group `json:"errors,omitempty"`
	NotBoolean []fleet.Group `json:"notBoolean,omitempty"`
	Ties       []fleet.Group `json:"ties,omitempty"`
	// Conflicts are the values that someone else has set and that stay, by what the rule gives instead.
	Conflicts []fleet.Group `json:"conflicts,omitempty"`
	// Waiting counts the Agents whose $host is not known just now.
	Waiting int `json:"waiting,omitzero"`

	title string
}

// Of reads a forecast that has been run.
func Of(f *forecast.Forecast, refusals []forecast.Refusal) *Preview {
	p := &Preview{Summary: Summary{Agents: f.Effect.Hosts, ChangedAgents: f.Effect.ChangedHosts, Labels: f.Effect.Labels}}
	p.noun, p.Objections = f.After.Noun, ruleObjections(f, refusals)
	p.addPools(f)
	p.Notes = f.After.Notes
	for _, rule := range f.Rules().All() {
		p.Rules = append(p.Rules, rowOf(f, rule))
	}
	for _, o := range f.Outcomes {
		agent := Agent{Ref: o.Ref, Labels: map[string]string{}}
		for _, s := range o.Decision {
			agent.take(s)
		}
		p.Agents = append(p.Agents, agent)
	}
	return p
}

func (a *Agent) take(s classify.Settlement) {
	if s.Want.Present {
		a.Labels[classify.LabelName(s.Key)] = s.Want.Value
	}
	if s.Want != s.Have {
		a.Changes = append(a.Changes, Change{Key: s.Key, From: s.Have.OrNil(), To: s.Want.OrNil()})
	}
}

func rowOf(f *forecast.Forecast, rule *classify.Rule) *Row {
	on := f.Effect.On(rule)
	groups := func(about classify.Topic) (groups []fleet.Group) {
		for _, found := range on.Groups(about, math.MaxInt) {
			group := fleet.Group{Text: found.Cause}
			if about == classify.LostTies {
				group.Text = (&classify.Rule{Namespace: rule.Namespace, Name: found.Cause}).Title()
			}
			for _, id := range found.First {
				group.Agents = append(group.Agents, f.After.Ref(rule.Target, id))
			}
			groups = append(groups, group)
		}
		return groups
	}
	row := &Row{
		ApprovalToken: rule.Stored().Token, Held: fleet.HoldOf(rule),
		RuleRef: fleet.RefOf(rule.Stored()), Moves: on.Moves, Action: f.Action(rule), title: rule.Title(),
		Matched: on.Matched, Shadowed: on.Shadowed, Failed: on.Failing,
		Errors: groups(classify.Failures), NotBoolean: groups(classify.NotBooleans), Ties: groups(classify.LostTies),
		Conflicts: groups(classify.Disputes), Waiting: on.Waiting,
	}
	for _, fault := range f.Faults(rule) {
		row.Faults = append(row.Faults, fault.String())
	}
	return row
}
