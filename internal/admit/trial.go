package admit

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/inventory"
	"github.com/agent-classifier/agent-classifier/internal/query"
)

// Workers is how many of an engine's workers a trial keeps busy.
const Workers = 2

// trial is of one rule, on the hosts with an inventory that it covers or covered until now.
type trial struct {
	*Reviewer

	rule     *classify.Rule
	subjects []*classify.Host
	effect   *classify.Effect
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
		report.Effect = &Effect{RuleEffect: t.effect.On(t.rule), Agents: len(t.subjects), Tried: len(outcomes)}
	}
	return nil
}

// run tries the subjects until they, its patience or the rule's budget run out. It takes them in
// random order, so that those it gets to are a fair sample.
func (t trial) run(ctx context.Context) ([]outcome, error) {
	order := rand.New(rand.NewPCG(1, 1)).Perm(len(t.subjects)) //nolint:gosec // The same request should get the same answer.
	outcomes, start := make([]outcome, len(order)), time.Now()
	var taken atomic.Int64
	var enough atomic.Bool
	group, ctx := errgroup.WithContext(ctx)
	for range Workers {
		group.Go(func() error {
			for !enough.Load() {
				next := int(taken.Add(1)) - 1
				if next >= len(order) {
					break
				}
				host := t.subjects[order[next]]
				o, err := t.decide(ctx, host, t.effect.After.Ballots(host))
				if err != nil && !errors.Is(err, query.ErrInventory) {
					return err
				}
				outcomes[next] = o
				if o.ballot.Verdict.Kind == classify.OverBudget || t.Patience > 0 && time.Since(start) > t.Patience {
					enough.Store(true)
				}
			}
			return nil
		})
	}
	err := group.Wait()
	return slices.DeleteFunc(outcomes, func(o outcome) bool { return o.host == nil }), err
}

// decide settles the rule's key alone.
func (t trial) decide(ctx context.Context, host *classify.Host, ballots []classify.Ballot) (outcome, error) {
	ballots = slices.DeleteFunc(ballots, func(b classify.Ballot) bool { return b.Rule.Key != t.rule.Key })
	if err := classify.Evaluate(ctx, t.Engine, host, ballots); err != nil {
		return outcome{}, err
	}
	o := outcome{host: host, settlement: classify.Settle(host, t.rule.Key, ballots)}
	if i := slices.IndexFunc(ballots, func(b classify.Ballot) bool { return b.Rule == t.rule }); i >= 0 {
		o.ballot = ballots[i]
	}
	return o, nil
}

// rehearse tries the rule on the built-in inventory, as a host without labels in the rule's namespace.
func (t trial) rehearse(ctx context.Context) ([]classify.Finding, error) {
	host := &classify.Host{Namespace: t.rule.Namespace, Inventory: inventory.Sample()}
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
		results, err := t.Engine.Run(ctx, host.Inventory, []string{t.rule.ValueQuery})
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
