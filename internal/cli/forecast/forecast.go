// Package forecast works out the labels that the controller would give to the hosts of a picture, once some manifests
// are applied. The verdicts and the decision are the controller's own code. It has no client.
package forecast

import (
	"context"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/agent-classifier/agent-classifier/internal/admit"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/query"
)

// Forecast is a hub as the controller would leave it.
type Forecast struct {
	// Before is the hub as it is. After has the manifests' Namespaces and NodePools too, and all notes.
	Before, After *fleet.Picture
	// Effect has the two sets of rules, and once the forecast has been run, the counts.
	Effect *classify.Effect
	// Outcomes are in the order of the hosts.
	Outcomes []Outcome

	manifests *fleet.Manifests
	prune     bool
	memo      admit.LocalMemo
}

// Outcome is the decision on one host.
type Outcome struct {
	*fleet.Host

	Decision classify.Decision
}

// Decided is all the labels that the host would have.
func (o Outcome) Decided() labels.Set {
	if changes := o.Decision.Changes(); len(changes) > 0 {
		return changes.Apply(o.Labels)
	}
	return o.Labels
}

// Plan merges the manifests' rules with the live ones. With prune, the live rules that they lack are deleted, of those
// in the views of both.
func Plan(live *fleet.Picture, manifests *fleet.Manifests, prune bool) (*Forecast, error) {
	f := &Forecast{Before: live, After: live.WithSurroundings(manifests.Picture), manifests: manifests, prune: prune}
	for _, rule := range live.Rules {
		rule.OnHub = live.OnHub && !rule.ClusterWide()
	}
	before := new(classify.RuleSet).With(live.SortedRules()...).With(live.Reported...).WithNamespaces(live.Namespaces)
	f.Effect = before.EffectOf(f.merge(before))
	f.noteNamespaces()
	return f, f.After.CheckNamespaces(f.Rules())
}

// Rules is the set as the manifests leave it.
func (f *Forecast) Rules() *classify.RuleSet { return f.Effect.After }

// Faults says why a rule gives no label, if it gives none.
func (f *Forecast) Faults(rule *classify.Rule) []classify.Finding {
	if slices.Contains(f.Rules().Excess(rule.Namespace), rule) {
		return []classify.Finding{classify.TooMany}
	}
	return rule.Faults
}

// Applies reports whether the hub is to get anything, or to lose a rule.
func (f *Forecast) Applies() bool { return f.prune || !f.manifests.Empty() }

// Run evaluates the rules and fills in the Outcomes. It calls step for each host.
func (f *Forecast) Run(ctx context.Context, engine query.Engine, step func()) error {
	needsHost := func(rule *classify.Rule) bool { return rule.NeedsHost() || rule.Stored().NeedsHost() }
	if slices.ContainsFunc(slices.Concat(f.Rules().In(classify.Everywhere), f.manifests.Written), needsHost) {
		if err := fleet.Describe(ctx, f.After.Hosts); err != nil {
			return err
		}
	}
	if err := f.screen(ctx, engine); err != nil {
		return err
	}
	evaluated, err := f.evaluate(ctx, engine, step)
	if err != nil {
		return err
	}
	return f.conclude(ctx, evaluated)
}

// evaluate gives each host's ballots, and stops the rules that overrun too often.
func (f *Forecast) evaluate(ctx context.Context, engine query.Engine, step func()) ([][]classify.Ballot, error) {
	hosts := f.After.Hosts
	evaluated := make([][]classify.Ballot, len(hosts))
	var mu sync.Mutex
	overruns := map[*classify.Rule]int{}
	err := fleet.EachHost(ctx, hosts, func(ctx context.Context, i int, host *fleet.Host) error {
		defer step()
		mu.Lock()
		set := f.Rules()
		mu.Unlock()
		evaluated[i] = set.Ballots(host.Host)
		f.memo.Recall(host.Host, evaluated[i])
		err := classify.Evaluate(ctx, engine, host.Host, evaluated[i])
		if f.manifests.Count > 0 {
			f.memo.Keep(host.Host, evaluated[i]) // for their review
		}
		mu.Lock()
		defer mu.Unlock()
		for _, b := range evaluated[i] {
			if b.Verdict.Kind != classify.OverBudget {
				continue
			}
			if overruns[b.Rule]++; overruns[b.Rule] == classify.MaxOverruns {
				f.Effect.After = f.Rules().With(b.Rule.Stop())
			}
		}
		return err
	})
	return evaluated, err
}

// conclude decides on every host, and lets go of its ballots.
func (f *Forecast) conclude(ctx context.Context, evaluated [][]classify.Ballot) error {
	var unsure doubts
	f.Outcomes = make([]Outcome, len(evaluated))
	err := fleet.EachHost(ctx, f.After.Hosts, func(_ context.Context, i int, host *fleet.Host) error {
		// Of a rule that came to be stopped, only the overruns count.
		ballots := f.Rules().Ballots(host.Host)
		for j, b := range ballots {
			if b.NeedsVerdict(host.Host) || evaluated[i][j].Verdict.Kind == classify.OverBudget {
				ballots[j].Verdict = evaluated[i][j].Verdict
			}
		}
		f.Outcomes[i], evaluated[i] = Outcome{Host: host, Decision: f.decide(host, ballots, &unsure)}, nil
		return nil
	})
	if err != nil {
		return err
	}
	for _, o := range f.Outcomes {
		f.Effect.Add(o.Host.Host, o.Decision)
	}
	unsure.note(f.After)
	if waiting := f.Waiting(); len(waiting) > 0 {
		f.After.Notef("rules that read $host leave their labels as they are on %s, such as %s, whose hardware report is empty or unreadable",
			fleet.Count(waiting), fleet.Shorts(waiting)[0])
	}
	return nil
}

// Waiting gives the hosts on which a rule waits for $host.
func (f *Forecast) Waiting() (waiting []fleet.Ref) {
	for _, o := range f.Outcomes {
		if slices.ContainsFunc(o.Decision, func(s classify.Settlement) bool { return s.Ground == classify.NoHardware }) {
			waiting = append(waiting, o.Ref)
		}
	}
	return waiting
}
