// Package sandbox runs users' jq queries on inventories, each within a budget of
// steps, time and memory.
//
// One step of gojq can exhaust memory or never return, so queries run in child
// processes of the same binary. Importing the package is all that it takes: a
// child turns into a worker while the package is initialised. For that to
// happen early and cheaply, the package may not import Kubernetes.
package sandbox

import (
	"context"

	"github.com/agent-classifier/agent-classifier/internal/query"
)

// Run implements query.Engine, with one short turn of a worker.
func (p *Pool) Run(ctx context.Context, input query.Input, queries []string) ([]query.Result, error) {
	answers, err := p.ask(ctx, request{oneValue, input, queries})
	if err != nil {
		return nil, err
	}
	results := make([]query.Result, len(answers))
	for i, a := range answers {
		results[i] = a.Result
	}
	return results, nil
}

// Compile implements query.Engine. Compiling has a budget too.
func (p *Pool) Compile(ctx context.Context, language query.Language, text string) (*query.Problem, error) {
	answers, err := p.ask(ctx, request{compileOnly, query.Input{Language: language}, []string{text}})
	if err != nil || answers[0].Failure == query.None {
		return nil, err
	}
	return &query.Problem{Message: answers[0].Cause, Offset: answers[0].Offset}, nil
}

// Values gives every value of a query as compact JSON. To give no value, or
// several, is no failure here.
func (p *Pool) Values(ctx context.Context, input query.Input, text string) (query.Output, error) {
	answers, err := p.ask(ctx, request{allValues, input, []string{text}})
	if err != nil {
		return query.Output{}, err
	}
	return query.Output{Values: answers[0].Values, Failure: answers[0].Failure, Cause: answers[0].Cause}, nil
}
