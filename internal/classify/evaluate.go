package classify

import (
	"context"
	"slices"

	"github.com/agent-classifier/agent-classifier/internal/query"
)

// maxBatch keeps a host with many slow rules from sending them all for each turn.
const maxBatch = 100

// Pending reports whether some ballot still needs a verdict.
func Pending(host *Host, ballots []Ballot) bool {
	return slices.ContainsFunc(ballots, func(b Ballot) bool { return b.NeedsVerdict(host) })
}

// Evaluate gives every ballot its verdict. An error is never a query's fault, and is worth a retry.
func Evaluate(ctx context.Context, engine query.Engine, host *Host, ballots []Ballot) error {
	for Pending(host, ballots) {
		if _, err := EvaluateSome(ctx, engine, host, ballots); err != nil {
			return err
		}
	}
	return nil
}

// EvaluateSome is one turn of Evaluate, for ballots that are Pending. It gives those that got a verdict.
func EvaluateSome(ctx context.Context, engine query.Engine, host *Host, ballots []Ballot) ([]*Ballot, error) {
	most := min(len(ballots), maxBatch)
	open, texts := make([]*Ballot, 0, most), make([]string, 0, most)
	for i := 0; i < len(ballots) && len(open) < maxBatch; i++ {
		if b := &ballots[i]; b.NeedsVerdict(host) && (len(open) == 0 || b.Rule.Language == open[0].Rule.Language) {
			open, texts = append(open, b), append(texts, b.Rule.Query)
		}
	}
	input := host.Input(open[0].Rule.Language)
	results, err := engine.Run(ctx, input, texts)
	if err != nil {
		return nil, err
	}
	computing, texts := make([]*Ballot, 0, maxBatch), texts[:0]
	for i, result := range results {
		if verdict := VerdictOf(result); verdict.Kind == Match && open[i].Rule.Computed() {
			computing, texts = append(computing, open[i]), append(texts, open[i].Rule.ValueQuery)
		} else {
			open[i].Verdict = verdict
		}
	}
	for len(texts) > 0 {
		values, err := engine.Run(ctx, input, texts)
		if err != nil {
			return nil, err
		}
		for i, value := range values {
			computing[i].Verdict = ComputedVerdictOf(value)
		}
		computing, texts = computing[len(values):], texts[len(values):]
	}
	return open[:len(results)], nil
}
