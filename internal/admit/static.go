package admit

import (
	"context"
	"slices"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/query"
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

// Inspect finds what is wrong with a rule without running it. With an error, it gives what it found before that.
func Inspect(ctx context.Context, engine query.Engine, rule *classify.Rule, k lint.Knowledge) ([]classify.Finding, error) {
	findings := slices.Clone(rule.Faults)
	for _, source := range sourcesOf(rule) {
		more, err := source.inspect(ctx, engine, k)
		if err != nil {
			return findings, err
		}
		findings = append(findings, more...)
	}
	return findings, nil
}

func (s source) inspect(ctx context.Context, engine query.Engine, k lint.Knowledge) ([]classify.Finding, error) {
	problem, err := engine.Compile(ctx, s.text)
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
