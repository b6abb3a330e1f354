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
	"github.com/agent-classifier/agent-classifier/internal/query/lint"
)

// Reviewer reviews rules against one state of a hub.
type Reviewer struct {
	Engine query.Engine
	Schema *inventory.Schema
	Rules  *classify.RuleSet
	// Hosts have their shapes, and Anywhere has those of the whole hub.
	Hosts    []*classify.Host
	Anywhere inventory.Census
	// Patience is how long a trial goes on before it settles for a sample. Zero means until it is done.
	Patience time.Duration
}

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
	var report Report
	report.add(changedParts(rule, old)...)
	live := *rule
	live.Deleting, live.Stopped = false, false
	t := trial{Reviewer: r, rule: &live, effect: r.Rules.EffectOf(r.Rules.With(&live))}
	if old == nil && slices.Contains(t.effect.After.Excess(rule.Namespace), t.rule) {
		report.add(classify.TooMany)
	}
	knowledge := lint.Knowledge{Schema: r.Schema, Anywhere: r.Anywhere}
	for _, host := range r.Hosts {
		covered := r.Rules.Covers(rule, host)
		if host.Inventory != nil && (covered || old != nil && r.Rules.Covers(old, host)) {
			t.subjects = append(t.subjects, host)
		}
		if covered {
			knowledge.InScope.Add(host.Shape, 1)
		}
	}
	findings, err := Inspect(ctx, r.Engine, rule, knowledge)
	if report.add(findings...); err != nil || len(report.Refusals) > 0 {
		return report, err
	}
	err = t.try(ctx, &report)
	return report, err
}
