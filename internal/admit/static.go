package admit

import (
	"context"
	"slices"
	"sync"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/config"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/hardware"
	"github.com/agent-classifier/agent-classifier/internal/inventory"
	"github.com/agent-classifier/agent-classifier/internal/query"
	"github.com/agent-classifier/agent-classifier/internal/query/dialect"
	"github.com/agent-classifier/agent-classifier/internal/query/lint"
)

const (
	queryField      = "query"
	valueQueryField = "valueQuery"
	immutableReason = "Immutable"
)

func changedParts(rule, old *classify.Rule) []classify.Finding {
	if old == nil {
		return nil
	}
	var findings []classify.Finding
	refuse := func(field, what string) {
		findings = append(findings, classify.Finding{
			Reason: immutableReason, Refuse: true, Field: field,
			Message: what + " is immutable: create a new rule, then delete this one",
		})
	}
	if rule.Target != old.Target {
		refuse("target", "target")
	}
	if rule.Key != old.Key {
		refuse("labelKey", "labelKey")
	}
	if rule.Computed() != old.Computed() {
		refuse(valueQueryField, "the choice between labelValue and valueQuery")
	} else if rule.Value != old.Value {
		refuse("labelValue", "labelValue")
	}
	return findings
}

// source is one of a rule's queries.
type source struct {
	field, text string
	lint        func(string, lint.Knowledge) []lint.Finding
}

func sourcesOf(rule *classify.Rule) []source {
	sources := []source{{queryField, rule.Query, lint.Query}}
	if rule.Computed() {
		sources = append(sources, source{valueQueryField, rule.ValueQuery, lint.ValueQuery})
	}
	return sources
}

// BuiltinSchema is that of the stand-in Agent CRD, for where the cluster's is not known.
var BuiltinSchema = sync.OnceValue(func() *inventory.Schema { return inventory.MustParseSchema(config.AgentCRD) })

// Portable gives a stored rule as it is, unless assisted-service would read it differently. Then the two would fight over its key.
func Portable(rule *classify.Rule) *classify.Rule {
	if rule.OnHub && rule.Hold == nil && !rule.Deleting && len(rule.Faults) == 0 {
		if found := Differences(rule); len(found) > 0 {
			return rule.Yielding(found[0])
		}
	}
	return rule
}

// Differences warns of each place where assisted-service would read a rule differently.
func Differences(rule *classify.Rule) (findings []classify.Finding) {
	if rule.ClusterWide() {
		return nil
	}
	for _, d := range dialect.Differences(rule.Query) {
		findings = append(findings, sourcesOf(rule)[0].finding(lint.Finding{Reason: v1beta1.NotPortableReason, Message: d.Message, Offset: d.Offset}))
	}
	return findings
}

// KnowledgeOf gives what is known of a kind of host before any has been seen, given the schema of Agents.
func KnowledgeOf(target classify.Target, agents *inventory.Schema) lint.Knowledge {
	if target == classify.BareMetalHosts {
		return lint.Knowledge{Schema: inventory.Metal3Schema(), NeverKnown: hardware.NotInMetal3}
	}
	return lint.Knowledge{Schema: agents}
}

// Inspect finds what is wrong with a rule without running it, given the shapes of the inventories in its scope.
// With an error, it gives what it found before that.
func (r *Reviewer) Inspect(ctx context.Context, rule *classify.Rule, inScope inventory.Census) ([]classify.Finding, error) {
	findings, k := slices.Clone(rule.Faults), KnowledgeOf(rule.Target, r.Schema)
	k.Anywhere, k.InScope = r.Anywhere[rule.Target], inScope
	for _, difference := range Differences(rule) {
		difference.Refuse = r.OnHub
		findings = append(findings, difference)
	}
	for _, source := range sourcesOf(rule) {
		more, err := source.inspect(ctx, r.Engine, rule.Language, k)
		if err != nil {
			return findings, err
		}
		findings = append(findings, more...)
	}
	return findings, nil
}

func (s source) inspect(ctx context.Context, engine query.Engine, language query.Language, k lint.Knowledge) ([]classify.Finding, error) {
	problem, err := engine.Compile(ctx, language, s.text)
	if err != nil {
		return nil, err
	}
	if problem != nil {
		return []classify.Finding{s.finding(lint.Finding{Reason: v1beta1.InvalidQueryReason, Refuse: true, Message: problem.Message, Offset: problem.Offset})}, nil
	}
	var findings []classify.Finding
	for _, f := range s.lint(s.text, k) {
		findings = append(findings, s.finding(f))
	}
	return findings, nil
}

func (s source) finding(f lint.Finding) classify.Finding {
	return classify.Finding{Reason: f.Reason, Refuse: f.Refuse, Field: s.field, Message: f.Message, Text: s.text, Offset: f.Offset}
}
