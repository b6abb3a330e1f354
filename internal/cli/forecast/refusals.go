package forecast

import (
	"context"
	"fmt"
	"slices"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/query"
)

// Refusal is why admission would refuse a rule of the manifests.
type Refusal struct {
	classify.Finding

	Rule *classify.Rule
}

// Refusals reviews, for a forecast that has been run, the specs that the manifests create or edit. Admission lets any other pass.
func (f *Forecast) Refusals(ctx context.Context, engine query.Engine) (refusals []Refusal, _ error) {
	edited := slices.DeleteFunc(f.manifests.SortedRules(), func(rule *classify.Rule) bool {
		was := f.Before.Rules[rule.ID()]
		return was != nil && was.SameSpec(rule) && was.Token == rule.Token
	})
	if len(edited) == 0 {
		return nil, nil
	}
	reviewer := f.Reviewer(engine)
	for _, rule := range edited {
		found, err := reviewer.Refusals(ctx, rule, f.Before.Rules[rule.ID()])
		if err != nil {
			return nil, fmt.Errorf("checking %s: %w", rule.Title(), err)
		}
		for _, finding := range found {
			refusals = append(refusals, Refusal{Finding: finding, Rule: rule})
		}
	}
	return refusals, nil
}
