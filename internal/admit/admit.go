// Package admit decides whether a rule may be stored, what its author should be told, and what it would do.
// The webhook and the check command share it. It works on plain values, and has no client.
package admit

import (
	"context"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/inventory"
	"github.com/agent-classifier/agent-classifier/internal/query/lint"
	"github.com/agent-classifier/agent-classifier/internal/sandbox"
)

// Agent is a host with what is known about it.
type Agent struct {
	Host *classify.Host
	// Shape is that of the host's inventory.
	Shape inventory.Shape
	// Namespace holds the labels of the host's Namespace.
	Namespace labels.Set
}

// Reviewer reviews rules against one state of a hub.
type Reviewer struct {
	Pool   *sandbox.Pool
	Schema *inventory.Schema
	Agents []Agent
	// Anywhere is the shapes of inventories elsewhere on the hub, where Agents are those of one namespace.
	Anywhere inventory.Census
	// Rules are the hub's rules. The one with the ID of the rule under review is ignored.
	Rules []*classify.Rule
	// Stopped holds the programs that the controller has found too expensive. Other rules with one fail without being run.
	Stopped map[classify.Program]bool
	// Patience is how long a trial goes on before it settles for a sample. Zero means until it is done.
	Patience time.Duration
}

// Report is the outcome of a review.
type Report struct {
	Refusals, Warnings []Finding
	// Effect is nil unless the rule passed its trial.
	Effect *Effect
}

func (r *Report) add(findings ...Finding) {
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
	subjects := r.subjects(rule, old)
	findings, err := Inspect(ctx, r.Pool, rule, r.knowledge(subjects))
	if report.add(findings...); err != nil || len(report.Refusals) > 0 {
		return report, err
	}
	err = r.try(ctx, rule, subjects, &report)
	return report, err
}

// subject is an Agent with an inventory that the rule covers, or covered until now.
type subject struct {
	Agent
	covered, wasCovered bool
}

func (r *Reviewer) subjects(rule, old *classify.Rule) []subject {
	var subjects []subject
	for _, a := range r.Agents {
		s := subject{a, rule.Covers(a.Host, a.Namespace), old != nil && old.Covers(a.Host, a.Namespace)}
		if a.Host.Inventory != nil && (s.covered || s.wasCovered) {
			subjects = append(subjects, s)
		}
	}
	return subjects
}

func (r *Reviewer) knowledge(subjects []subject) lint.Knowledge {
	k := lint.Knowledge{Schema: r.Schema, Anywhere: inventory.Census{}, InScope: inventory.Census{}}
	maps.Copy(k.Anywhere, r.Anywhere)
	for _, a := range r.Agents {
		k.Anywhere[a.Shape]++
	}
	for _, s := range subjects {
		if s.covered {
			k.InScope[s.Shape]++
		}
	}
	return k
}

// rivals returns the other rules that have a say in the rule's key.
func (r *Reviewer) rivals(rule *classify.Rule) []*classify.Rule {
	return slices.DeleteFunc(slices.Clone(r.Rules), func(other *classify.Rule) bool {
		apart := !rule.ClusterWide() && !other.ClusterWide() && other.Namespace != rule.Namespace
		return apart || other.Key != rule.Key || other.ID() == rule.ID()
	})
}
