// Package explain tells how one host comes by its labels, and what keeps a NodePool from claiming it. It decides nothing.
package explain

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/cli/forecast"
	"github.com/agent-classifier/agent-classifier/internal/cli/nodepool"
	"github.com/agent-classifier/agent-classifier/internal/query/breakdown"
	"github.com/agent-classifier/agent-classifier/internal/sandbox"
)

// Explanation is about one Agent.
type Explanation struct {
	fleet.Ref

	Claimable bool     `json:"claimable"`
	Keys      []Key    `json:"keys"`
	NodePool  *Claim   `json:"nodePool,omitempty"`
	Notes     []string `json:"notes,omitempty"`
}

// Key is the decision on one key. Current and Value, the label now and as decided, are nil for no label.
type Key struct {
	Key     string  `json:"key"`
	Current *string `json:"current,omitzero"`
	Value   *string `json:"value,omitzero"`
	// Reason is one word, and Message a sentence.
	Reason     string `json:"reason"`
	Message    string `json:"message"`
	IgnoredPin string `json:"ignoredPin,omitempty"`
	// LastChange is set if this label was part of the last change that the Agent's record has.
	LastChange *Change `json:"lastChange,omitempty"`
	// Rules has the strongest first, and those out of scope last.
	Rules []Opinion `json:"rules"`
}

// Change is when a label last changed, from what, and why. From is nil for no label.
type Change struct {
	At    time.Time      `json:"at"`
	From  *string        `json:"from,omitzero"`
	Cause classify.Cause `json:"cause"`
}

// Opinion is what one rule says of the Agent.
type Opinion struct {
	fleet.RuleRef

	Verdict Verdict `json:"verdict"`
	Winner  bool    `json:"winner"`
	// Gives is the value that it asks for.
	Gives  *string         `json:"gives,omitzero"`
	Held   *fleet.Hold     `json:"held,omitempty"`
	Detail string          `json:"detail,omitempty"`
	Query  *breakdown.Part `json:"query,omitempty"`
	// Value is about the valueQuery, and is set if the query matched.
	Value *breakdown.Part `json:"value,omitempty"`

	rule *classify.Rule
}

// Claim is a NodePool's demands on the Agent.
type Claim struct {
	nodepool.Pool

	Claimable bool              `json:"claimable"`
	Demands   []nodepool.Demand `json:"demands"`
}

// Question narrows an explanation to the key of one rule, or to one NodePool. Each is a name or namespace/name, or empty.
type Question struct{ Rule, NodePool string }

// Of explains a host of a forecast that has been run.
func Of(ctx context.Context, pool *sandbox.Pool, f *forecast.Forecast, host *fleet.Host, q Question) (*Explanation, error) {
	outcome := f.Outcomes[slices.Index(f.After.Hosts, host)]
	e := &Explanation{Ref: host.Ref, Claimable: host.Claimable()}
	rules, keys, err := subjects(f, outcome, q.Rule)
	if err != nil {
		return nil, err
	}
	if q.NodePool != "" {
		if e.NodePool, err = claimOf(f, outcome, q.NodePool); err != nil {
			return nil, err
		}
		if q.Rule == "" {
			keys = slices.DeleteFunc(keys, func(key string) bool { return !e.NodePool.Reads(key) })
		}
	}
	for _, name := range keys {
		key := keyOf(f, outcome, name, rules)
		for i := range key.Rules {
			if r := &key.Rules[i]; r.ran() && slices.Contains(rules, r.rule) {
				if err := r.breakDown(ctx, pool, host); err != nil {
					return nil, err
				}
			}
		}
		e.Keys = append(e.Keys, key)
	}
	e.Notes = f.After.Notes
	return e, nil
}

// subjects gives the rules to go into and the keys to show: those of one name, or with none all that bear on the host.
func subjects(f *forecast.Forecast, o forecast.Outcome, name string) (rules []*classify.Rule, keys []string, err error) {
	named := func(rules []*classify.Rule) []*classify.Rule {
		return slices.DeleteFunc(slices.Clone(rules), func(r *classify.Rule) bool { return r.Name != name && r.Title() != name })
	}
	rules = slices.DeleteFunc(slices.Clone(f.Rules().Candidates(o.Namespace)), func(r *classify.Rule) bool { return r.Target != o.Target })
	if name == "" {
		for _, s := range o.Decision {
			keys = append(keys, s.Key)
		}
		for _, move := range classify.ParseRecord(o.Record).Moves {
			keys = append(keys, move.Key)
		}
	} else if rules = named(rules); len(rules) == 0 {
		if rules = named(f.Rules().All()); len(rules) == 0 {
			return nil, nil, fmt.Errorf("no rule in view is named %q", name)
		}
	}
	for _, rule := range rules {
		keys = append(keys, rule.Key)
	}
	slices.Sort(keys)
	return rules, slices.Compact(keys), nil
}

func keyOf(f *forecast.Forecast, o forecast.Outcome, name string, rules []*classify.Rule) Key {
	s := o.Decision.Key(name)
	if s == nil {
		s = &classify.Settlement{Key: name, Ground: classify.NoWinner}
	}
	key := Key{Key: name, Current: s.Have.OrNil(), Value: s.Want.OrNil(), IgnoredPin: s.IgnoredPin}
	key.Reason, key.Message = reasonFor(s)
	record := classify.ParseRecord(o.Record)
	if i := slices.IndexFunc(record.Moves, func(m classify.Move) bool { return m.Key == name }); i >= 0 {
		key.LastChange = &Change{At: record.At, From: record.Moves[i].From.OrNil(), Cause: record.Moves[i].Cause}
	}
	for i, ballot := range s.Ballots {
		verdict, detail := verdictOf(ballot, o.Host)
		key.Rules = append(key.Rules, Opinion{
			RuleRef: fleet.RefOf(ballot.Rule), Verdict: verdict, Detail: detail, rule: ballot.Rule, Held: fleet.HoldOf(ballot.Rule),
			Winner: i == 0 && s.Ground == classify.ByRule, Gives: ballot.Gives().OrNil(),
		})
	}
	for _, rule := range rules {
		if rule.Key == name && !slices.ContainsFunc(s.Ballots, func(b classify.Ballot) bool { return b.Rule == rule }) {
			key.Rules = append(key.Rules, Opinion{
				RuleRef: fleet.RefOf(rule), Verdict: OutOfScope, Detail: exclusion(f, rule, o.Host), rule: rule, Held: fleet.HoldOf(rule),
			})
		}
	}
	return key
}

// ran reports whether the rule's query was run on the host.
func (r *Opinion) ran() bool {
	return r.Verdict != OutOfScope && r.Verdict != NotEvaluated && !r.rule.Stopped
}

func (r *Opinion) breakDown(ctx context.Context, pool *sandbox.Pool, host *fleet.Host) error {
	input := host.Input(r.rule.Language)
	condition, err := breakdown.Query(ctx, pool, input, r.rule.Query)
	r.Query = &condition
	notBoolean := r.Verdict == NoMatch && r.Detail != ""
	if err != nil || r.rule.ValueQuery == "" || condition.Outcome != breakdown.Held || notBoolean {
		return err
	}
	value, err := breakdown.Query(ctx, pool, input, r.rule.ValueQuery)
	r.Value = &value
	return err
}

func claimOf(f *forecast.Forecast, o forecast.Outcome, name string) (*Claim, error) {
	pool, err := f.FindPool(name)
	if err != nil {
		return nil, err
	}
	if pool.Target != o.Target {
		return nil, fmt.Errorf("%s claims only %ss, and %s is none", pool.Title(), pool.Target, o.Ref)
	}
	f.Showing(pool)
	demands := pool.Demands(o.Host.Host, o.Labels, o.Decided())
	return &Claim{Pool: pool, Demands: demands, Claimable: !slices.ContainsFunc(demands, func(d nodepool.Demand) bool { return !d.Met })}, nil
}
