// Package admit decides whether a rule may be stored, what its author should be told, and what it would do.
// The webhook and the check command share it. It works on plain values, and has no client.
package admit

import (
	"context"
	"slices"
	"time"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/inventory"
	"github.com/agent-classifier/agent-classifier/internal/query"
)

// Reviewer reviews rules against one state of a hub.
type Reviewer struct {
	Engine query.Engine
	Memo   Memo
	Schema *inventory.Schema
	// OnHub says that assisted-service runs the namespaced rules too.
	OnHub bool
	Rules *classify.RuleSet
	// Hosts have their shapes, and Anywhere has those of the whole hub.
	Hosts    []*classify.Host
	Anywhere Censuses
	// Partial says that the hub may have more hosts.
	Partial bool
	// Patience is how long a trial goes on before it settles for a sample. Zero means until it is done.
	Patience time.Duration
}

// Censuses has one for each kind of host.
type Censuses [classify.Targets]inventory.Census

// Report is the outcome of a review.
type Report struct {
	Refusals, Warnings []classify.Finding
	// Effect is nil unless the rule passed its trial.
	Effect *Effect
}

func (r *Report) add(findings ...classify.Finding) {
	for _, f := range findings {
		if f.Refuse {
			r.Refusals = append(r.Refusals, f)
		} else {
			r.Warnings = append(r.Warnings, f)
		}
	}
}

// Review checks a rule; old is the version that it replaces, or nil. An error is never the rule's
// fault, and the report then holds what was found before it.
func (r *Reviewer) Review(ctx context.Context, rule, old *classify.Rule) (Report, error) {
	start, t := time.Now(), r.trialOf(rule)
	report, err := r.review(ctx, &t, rule, old)
	if err != nil || report.Effect == nil || !rule.ClusterWide() || len(t.subjects) == 0 {
		return report, err
	}
	findings, err := t.foretell(ctx, old, time.Since(start))
	report.add(findings...)
	return report, err
}

// Refusals are those of Review, which then goes on to try whether the rule will be held.
func (r *Reviewer) Refusals(ctx context.Context, rule, old *classify.Rule) ([]classify.Finding, error) {
	report, err := r.review(ctx, new(r.trialOf(rule)), rule, old)
	return report.Refusals, err
}

func (r *Reviewer) review(ctx context.Context, t *trial, rule, old *classify.Rule) (Report, error) {
	var report Report
	report.add(changedParts(rule, old)...)
	if old == nil && slices.Contains(t.effect.After.Excess(rule.Namespace), t.rule) {
		report.add(classify.TooMany)
	}
	report.add(loops(t.effect.After, t.rule, t.goodOf(old))...)
	var inScope inventory.Census
	for _, host := range r.Hosts {
		covered := r.Rules.Covers(rule, host)
		if covered && host.Suits(rule.Program) || !covered && host.Inventory != nil && old != nil && r.Rules.Covers(old, host) {
			t.subjects = append(t.subjects, host)
		}
		if covered {
			inScope.Add(host.Shape, 1)
		}
	}
	findings, err := r.Inspect(ctx, rule, inScope)
	if report.add(findings...); err != nil || len(report.Refusals) > 0 {
		return report, err
	}
	err = t.try(ctx, &report)
	return report, err
}
