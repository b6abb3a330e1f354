// Package judge gets rules' verdicts on a host by running their queries in the sandbox.
// It joins package query to package classify, and knows nothing of clusters.
package judge

import (
	"context"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/query"
)

// Ballots gives the verdict of each rule that is in scope for a host whose Namespace has the given labels.
func Ballots(ctx context.Context, pool *query.Pool, host *classify.Host, namespace labels.Set, rules []*classify.Rule) ([]classify.Ballot, error) {
	ballots := make([]classify.Ballot, 0, len(rules))
	for _, rule := range rules {
		if rule.Covers(host, namespace) {
			ballots = append(ballots, classify.Ballot{Rule: rule})
		}
	}
	return ballots, Fill(ctx, pool, host, ballots)
}

// Fill evaluates the ballots that need a verdict and have none. An error is never a query's fault, and is worth a retry.
func Fill(ctx context.Context, pool *query.Pool, host *classify.Host, ballots []classify.Ballot) error {
	var tests, values batch
	for i := range ballots {
		if b := &ballots[i]; Needed(host, *b) {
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

// Needed reports whether Fill would evaluate the ballot.
func Needed(host *classify.Host, b classify.Ballot) bool {
	return host.Inventory != nil && !b.Rule.Deleting && b.Verdict.Kind == classify.NotEvaluated
}

// batch is the queries of one round trip to a worker.
type batch struct {
	ballots []*classify.Ballot
	queries []string
}

func (b *batch) add(ballot *classify.Ballot, text string) {
	b.ballots, b.queries = append(b.ballots, ballot), append(b.queries, text)
}

func (b *batch) run(ctx context.Context, pool *query.Pool, host *classify.Host, read func(query.Result) classify.Verdict) error {
	if len(b.queries) == 0 {
		return nil
	}
	results, err := pool.Run(ctx, host.Inventory, b.queries)
	if err != nil {
		return err
	}
	for i, result := range results {
		b.ballots[i].Verdict = read(result)
	}
	return nil
}
