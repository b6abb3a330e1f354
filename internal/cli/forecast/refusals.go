package forecast

import (
	"context"
	"fmt"
	"slices"
	"time"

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
		// All that hosts can get a rule refused for is an overrun, so where none can come the least sample will do.
		if reviewer.Patience = 0; f.withinBudget(rule) {
			reviewer.Patience = time.Nanosecond
		}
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

// withinBudget reports whether a rule has been run on all of its hosts, with no overrun.
func (f *Forecast) withinBudget(rule *classify.Rule) bool {
	ballot := make([]classify.Ballot, 1)
	for _, host := range f.After.Hosts {
		if !host.Suits(rule.Program) || !f.Rules().Covers(rule, host.Host) {
			continue
		}
		ballot[0] = classify.Ballot{Rule: rule}
		f.memo.Recall(host.Host, ballot)
		if kind := ballot[0].Verdict.Kind; kind == classify.NotEvaluated || kind == classify.OverBudget {
			return false
		}
	}
	return true
}
