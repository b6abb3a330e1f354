package admit

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/query"
)

// trial is of one rule, on the hosts with an inventory that it covers or covered until now.
type trial struct {
	*Reviewer

	rule     *classify.Rule
	subjects []*classify.Host
	effect   *classify.Effect
}

func (r *Reviewer) trialOf(rule *classify.Rule) trial {
	live := *rule
	live.Deleting, live.Stopped = false, false
	return trial{Reviewer: r, rule: &live, effect: r.Rules.EffectOf(r.Rules.With(&live))}
}

// outcome is what a rule would do to one host. The ballot has no rule where the host leaves its scope.
type outcome struct {
	host       *classify.Host
	ballot     classify.Ballot
	settlement classify.Settlement
}

// try runs the rule on its hosts, or on the built-in inventory where it has none.
func (t trial) try(ctx context.Context, report *Report) error {
	outcomes, err := t.run(ctx)
	if err != nil {
		return err
	}
	findings := observe(outcomes)
	if !slices.ContainsFunc(t.subjects, func(host *classify.Host) bool { return t.Rules.Covers(t.rule, host) }) {
		if findings, err = t.rehearse(ctx); err != nil {
			return err
		}
	}
	for _, f := range findings {
		// Lint may have said as much, and with a place.
		if !slices.ContainsFunc(report.Warnings, func(w classify.Finding) bool { return w.Reason == f.Reason }) {
			report.add(f)
		}
	}
	if len(report.Refusals) == 0 {
		for _, o := range outcomes {
			t.effect.Add(o.host, classify.Decision{o.settlement})
		}
		report.Effect = &Effect{RuleEffect: t.effect.On(t.rule), Target: t.rule.Target, Agents: len(t.subjects), Tried: len(outcomes)}
	}
	return nil
}

// run tries the subjects until they, its patience or the rule's budget run out.
func (t trial) run(ctx context.Context) (outcomes []outcome, _ error) {
	var mu sync.Mutex
	err := t.sample(ctx, t.subjects, func(ctx context.Context, host *classify.Host) error {
		o, err := t.decide(ctx, host, t.effect.After.Ballots(host))
		if err != nil {
			return err
		}
		mu.Lock()
		defer mu.Unlock()
		if outcomes = append(outcomes, o); o.ballot.Verdict.Kind == classify.OverBudget {
			return errEnough
		}
		return nil
	})
	return outcomes, err
}

// foretell warns if the controller will hold the rule. It has the verdicts of the trial, which took some time.
func (t trial) foretell(ctx context.Context, old *classify.Rule, spent time.Duration) ([]classify.Finding, error) {
	reviewer := *t.Reviewer
	if reviewer.Rules = t.effect.After; t.Patience > 0 {
		reviewer.Patience = max(t.Patience-spent, t.Patience/5)
	}
	_, held, err := reviewer.TrySpecs(ctx, func(stored *classify.Rule) *classify.Rule {
		if stored.Key != t.rule.Key {
			return stored
		}
		return t.goodOf(old)(stored)
	})
	for _, rule := range held {
		if field := queryField; rule.Stored() == t.rule {
			if rule.Hold.Reason == v1beta1.TooManyChangesReason {
				field = "maxChanged"
			}
			return []classify.Finding{{Reason: rule.Hold.Reason, Field: field, Message: "this spec will be held, " + rule.Hold.Why}}, nil
		}
	}
	return nil, err
}

// goodOf gives the spec that is in force for a stored rule, or for the one on trial that of the version which it replaces.
func (t trial) goodOf(old *classify.Rule) func(*classify.Rule) *classify.Rule {
	return func(stored *classify.Rule) *classify.Rule {
		switch {
		case stored != t.rule:
			return stored.LastGood
		case old != nil:
			return old.LastGood
		default:
			return nil
		}
	}
}

// decide settles the rule's key alone.
func (t trial) decide(ctx context.Context, host *classify.Host, ballots []classify.Ballot) (outcome, error) {
	ballots = slices.DeleteFunc(ballots, func(b classify.Ballot) bool { return b.Rule.Key != t.rule.Key })
	t.Memo.Recall(host, ballots)
	if err := classify.Evaluate(ctx, t.Engine, host, ballots); err != nil {
		return outcome{}, err
	}
	t.Memo.Keep(host, ballots)
	s := classify.Settle(host, t.rule.Key, ballots)
	return outcome{host: host, ballot: ballotOf(t.rule, &s), settlement: s}, nil
}

// rehearse tries the rule on the built-in inventory, as a host without labels in the rule's namespace.
func (t trial) rehearse(ctx context.Context) ([]classify.Finding, error) {
	host, err := classify.SampleHost(t.rule.Target, t.rule.Namespace)
	if err != nil {
		return nil, err
	}
	// If it does not cover that, its scope may never meet its rivals'.
	ballots := []classify.Ballot{{Rule: t.rule}}
	if t.Rules.Covers(t.rule, host) {
		ballots = t.effect.After.Ballots(host)
	}
	o, err := t.decide(ctx, host, ballots)
	if err != nil {
		return nil, err
	}
	if t.rule.Computed() && o.ballot.Verdict.Kind == classify.NoMatch {
		// The valueQuery has a budget to keep too, whether or not this host gets as far.
		results, err := t.Engine.Run(ctx, host.Input(t.rule.Language), []string{t.rule.ValueQuery})
		if err != nil {
			return nil, err
		}
		if results[0].Failure == query.OverBudget {
			o.ballot.Verdict = classify.ComputedVerdictOf(results[0])
		}
	}
	// Several values lie in the query's form. Any other failure may be the built-in inventory's doing.
	if v := o.ballot.Verdict; v.Kind == classify.Failed && v.Slip != query.SeveralValues {
		return nil, nil
	}
	return observe([]outcome{o}), nil
}
