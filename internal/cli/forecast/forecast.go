// Package forecast works out the labels that the controller would give to the hosts of a picture, once some manifests
// are applied. The verdicts and the decision are the controller's own code. It has no client.
package forecast

import (
	"context"
	"slices"
	"sync/atomic"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/cli/nodepool"
	"github.com/agent-classifier/agent-classifier/internal/judge"
	"github.com/agent-classifier/agent-classifier/internal/sandbox"
)

// Forecast is a hub as the controller would leave it.
type Forecast struct {
	// Before is the hub as it is. After has the manifests' Namespaces and NodePools too, and all notes.
	Before, After *fleet.Picture
	Rules         []*Rule
	// Outcomes are in the order of the hosts.
	Outcomes []Outcome

	// byNamespace holds the rules of each namespace, and under "" the cluster-wide ones.
	byNamespace map[string][]*Rule
	byCore      map[*classify.Rule]*Rule
}

// Outcome is the decision on one host.
type Outcome struct {
	*fleet.Host

	Decision classify.Decision
}

// Decided is all the labels that the host would have.
func (o Outcome) Decided() labels.Set { return o.Decision.Changes().Apply(o.Labels) }

// Plan merges the manifests' rules with the live ones. With prune, the live rules in view that they lack are deleted.
func Plan(live *fleet.Picture, manifests *fleet.Manifests, prune bool) (*Forecast, error) {
	f := &Forecast{
		Before: live, After: live.WithSurroundings(manifests.Picture),
		byNamespace: map[string][]*Rule{}, byCore: map[*classify.Rule]*Rule{},
	}
	f.merge(manifests, prune)
	for _, rule := range f.Rules {
		if err := f.After.CheckNamespaces(rule.Rule.Rule); err != nil {
			return nil, err
		}
	}
	return f, nil
}

// Pools are the NodePools that could take Agents in view.
func (f *Forecast) Pools() []nodepool.Pool {
	return slices.DeleteFunc(f.After.Pools(), func(pool nodepool.Pool) bool {
		return pool.AgentNamespace != "" && !f.After.View.Has(pool.AgentNamespace)
	})
}

// Showing notes what is not known about a pool that goes into a result.
func (f *Forecast) Showing(pool nodepool.Pool) {
	if pool.AgentNamespace == "" {
		f.After.Notef("a NodePool whose HostedCluster is not known is taken to claim from any namespace")
	}
}

// RuleOf gives the rule that cast a ballot.
func (f *Forecast) RuleOf(ballot classify.Ballot) *Rule { return f.byCore[ballot.Rule] }

// Candidates are the rules that a host is decided on, whatever their selectors say.
func (f *Forecast) Candidates(host *fleet.Host) []*Rule {
	return slices.Concat(f.byNamespace[""], f.byNamespace[host.Namespace])
}

// Run evaluates the rules and fills in the Outcomes. It calls step for each host.
func (f *Forecast) Run(ctx context.Context, pool *sandbox.Pool, step func()) error {
	hosts := f.After.Hosts
	ballots := make([][]classify.Ballot, len(hosts))
	overruns := map[*classify.Rule]*atomic.Int64{}
	for core := range f.byCore {
		overruns[core] = new(atomic.Int64)
	}
	stopped := func(core *classify.Rule) bool {
		return f.byCore[core].Stopped || overruns[core].Load() >= classify.MaxOverruns
	}
	err := fleet.EachHost(ctx, hosts, func(ctx context.Context, i int, host *fleet.Host) error {
		defer step()
		ballots[i] = f.blankBallots(host)
		failStopped(host, ballots[i], stopped)
		err := judge.Fill(ctx, pool, host.Host, ballots[i])
		for _, b := range ballots[i] {
			if b.Verdict.Kind == classify.OverBudget {
				overruns[b.Rule].Add(1)
			}
		}
		return err
	})
	if err != nil {
		return err
	}
	for core, rule := range f.byCore {
		rule.Stopped = stopped(core)
	}
	var unsure doubts
	for i, host := range hosts {
		// A rule that came to be stopped fails on the hosts that were done by then, too.
		failStopped(host, ballots[i], stopped)
		f.Outcomes = append(f.Outcomes, Outcome{Host: host, Decision: f.decide(host, ballots[i], &unsure)})
	}
	unsure.note(f.After)
	return nil
}

func (f *Forecast) blankBallots(host *fleet.Host) []classify.Ballot {
	candidates := f.Candidates(host)
	ballots := make([]classify.Ballot, 0, len(candidates))
	for _, rule := range candidates {
		if rule.Covers(host.Host, f.After.Namespaces[host.Namespace]) {
			ballots = append(ballots, classify.Ballot{Rule: rule.Rule.Rule})
		}
	}
	return ballots
}

func failStopped(host *fleet.Host, ballots []classify.Ballot, stopped func(*classify.Rule) bool) {
	for i, b := range ballots {
		if stopped(b.Rule) {
			ballots[i] = classify.StoppedBallot(b.Rule, host.Host)
		}
	}
}

// ValueOf is a label's value for a result, where nil means no label.
func ValueOf(label classify.Label) *string {
	if !label.Present {
		return nil
	}
	return &label.Value
}
