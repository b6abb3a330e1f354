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
	"github.com/agent-classifier/agent-classifier/internal/judge"
	"github.com/agent-classifier/agent-classifier/internal/query"
	"github.com/agent-classifier/agent-classifier/internal/sandbox"
)

// Workers is how many of a pool's workers a trial keeps busy.
const Workers = 2

// outcome is what a rule would do to one Agent. The ballot has no rule where the Agent leaves its scope.
type outcome struct {
	subject
	ballot     classify.Ballot
	settlement *classify.Settlement
}

func (o outcome) overBudget() bool { return o.ballot.Verdict.Kind == classify.OverBudget }

// try runs the rule on its Agents, or on the built-in inventory where it has none.
func (r *Reviewer) try(ctx context.Context, rule *classify.Rule, subjects []subject, report *Report) error {
	live := *rule
	live.Deleting = false
	t := trial{pool: r.Pool, rule: &live, rivals: r.rivals(rule), stopped: r.Stopped}

	outcomes, err := t.run(ctx, subjects, r.Patience)
	if err != nil {
		return err
	}
	findings := observe(outcomes)
	if !slices.ContainsFunc(subjects, func(s subject) bool { return s.covered }) {
		if findings, err = t.rehearse(ctx); err != nil {
			return err
		}
	}
	for _, f := range findings {
		// Lint may have said as much, and with a place.
		if !slices.ContainsFunc(report.Warnings, func(w Finding) bool { return w.Reason == f.Reason }) {
			report.add(f)
		}
	}
	if len(report.Refusals) == 0 {
		report.Effect = effectOf(rule, outcomes, len(subjects))
	}
	return nil
}

type trial struct {
	pool    *sandbox.Pool
	rule    *classify.Rule
	rivals  []*classify.Rule
	stopped map[classify.Program]bool
}

// run tries the subjects until they, its patience or the rule's budget run out. It takes them in
// random order, so that those it gets to are a fair sample.
func (t trial) run(ctx context.Context, subjects []subject, patience time.Duration) ([]outcome, error) {
	order := rand.New(rand.NewPCG(1, 1)).Perm(len(subjects)) //nolint:gosec // The same request should get the same answer.
	outcomes, start := make([]outcome, len(subjects)), time.Now()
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
				o, err := t.decide(ctx, subjects[order[next]])
				if err != nil && !errors.Is(err, sandbox.ErrInventory) {
					return err
				}
				outcomes[order[next]] = o
				if o.overBudget() || patience > 0 && time.Since(start) > patience {
					enough.Store(true)
				}
			}
			return nil
		})
	}
	err := group.Wait()
	return slices.DeleteFunc(outcomes, func(o outcome) bool { return o.Host == nil }), err
}

func (t trial) decide(ctx context.Context, s subject) (outcome, error) {
	var ballots []classify.Ballot
	if s.covered {
		ballots = append(ballots, classify.Ballot{Rule: t.rule})
	}
	for _, rival := range t.rivals {
		if !rival.Covers(s.Host, s.Namespace) {
			continue
		}
		ballot := classify.Ballot{Rule: rival}
		if t.stopped[rival.Program] {
			ballot = classify.StoppedBallot(rival, s.Host)
		}
		ballots = append(ballots, ballot)
	}
	if err := judge.Fill(ctx, t.pool, s.Host, ballots); err != nil {
		return outcome{}, err
	}
	o := outcome{subject: s, settlement: classify.Decide(s.Host, ballots).Key(t.rule.Key)}
	if s.covered {
		o.ballot = ballots[0]
	}
	return o, nil
}

// rehearse tries the rule on the built-in inventory, as a host without labels in the rule's namespace.
func (t trial) rehearse(ctx context.Context) ([]Finding, error) {
	host := &classify.Host{Namespace: t.rule.Namespace, Inventory: inventory.Sample()}
	if !t.rule.Covers(host, nil) {
		t.rivals = nil // Their scopes may never meet.
	}
	o, err := t.decide(ctx, subject{Agent: Agent{Host: host}, covered: true})
	if err != nil {
		return nil, err
	}
	if t.rule.Computed() && o.ballot.Verdict.Kind == classify.NoMatch {
		// The valueQuery has a budget to keep too, whether or not this host gets as far.
		results, err := t.pool.Run(ctx, host.Inventory, []string{t.rule.ValueQuery})
		if err != nil {
			return nil, err
		}
		if results[0].Failure == query.OverBudget {
			o.ballot.Verdict = classify.ComputedVerdictOf(results[0])
		}
	}
	if o.ballot.Verdict.Kind == classify.Failed && !failsAnywhere(o.ballot.Verdict) {
		return nil, nil
	}
	return observe([]outcome{o}), nil
}
