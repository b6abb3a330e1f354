// Package judge gets rules' verdicts on a host by running their queries in the sandbox.
// It joins package query to package classify, and knows nothing of clusters.
package judge

import (
	"context"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/query"
	"github.com/agent-classifier/agent-classifier/internal/sandbox"
)

// Fill evaluates the ballots that need a verdict and have none. An error is never a query's fault, and is worth a retry.
func Fill(ctx context.Context, pool *sandbox.Pool, host *classify.Host, ballots []classify.Ballot) error {
	var tests, values batch
	for i := range ballots {
		if b := &ballots[i]; b.NeedsVerdict(host) {
			tests.add(b, b.Rule.Query)
		}
	}
	if err := tests.run(ctx, pool, host, classify.VerdictOf); err != nil {
		return err
	}
	for _, b := range tests.ballots {
		if b.Verdict.Kind == classify.Match && b.Rule.Computed() {
			values.add(b, b.Rule.ValueQuery)
		}
	}
	return values.run(ctx, pool, host, classify.ComputedVerdictOf)
}

// batch is the queries of one round trip to a worker.
type batch struct {
	ballots []*classify.Ballot
	queries []string
}

func (b *batch) add(ballot *classify.Ballot, text string) {
	b.ballots, b.queries = append(b.ballots, ballot), append(b.queries, text)
}

func (b *batch) run(ctx context.Context, pool *sandbox.Pool, host *classify.Host, read func(query.Result) classify.Verdict) error {
	for done := 0; done < len(b.queries); {
		results, err := pool.Run(ctx, host.Inventory, b.queries[done:])
		if err != nil {
			return err
		}
		for _, result := range results {
			b.ballots[done].Verdict = read(result)
			done++
		}
	}
	return nil
}
