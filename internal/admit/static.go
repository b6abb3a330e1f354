package admit

import (
	"context"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/query/lint"
	"github.com/agent-classifier/agent-classifier/internal/sandbox"
)

const (
	queryField      = "query"
	valueQueryField = "valueQuery"
	immutableReason = "Immutable"
)

func illegalParts(rule *classify.Rule) []Finding {
	var findings []Finding
	for _, fault := range rule.Faults {
		findings = append(findings, Finding{Reason: fault.Reason, Refuse: true, Field: fault.Field, Message: fault.Message})
	}
	return findings
}

func changedParts(rule, old *classify.Rule) []Finding {
	if old == nil {
		return nil
	}
	var findings []Finding
	refuse := func(field, what string) {
		findings = append(findings, Finding{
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
func Inspect(ctx context.Context, pool *sandbox.Pool, rule *classify.Rule, k lint.Knowledge) ([]Finding, error) {
	findings := illegalParts(rule)
	for _, source := range sourcesOf(rule) {
		more, err := source.inspect(ctx, pool, k)
		if err != nil {
			return findings, err
		}
		findings = append(findings, more...)
	}
	return findings, nil
}

func (s source) inspect(ctx context.Context, pool *sandbox.Pool, k lint.Knowledge) ([]Finding, error) {
	problem, err := pool.Compile(ctx, s.text)
	if err != nil {
		return nil, err
	}
	if problem != nil {
		return []Finding{{v1beta1.InvalidQueryReason, true, s.field, problem.Message, s.text, problem.Offset}}, nil
	}
	var findings []Finding
	for _, f := range s.lint(s.text, k) {
		findings = append(findings, Finding{f.Reason, f.Refuse, s.field, f.Message, s.text, f.Offset})
	}
	return findings, nil
}
