// Package query runs users' jq queries on inventories, each within a budget of
// steps, time and memory.
//
// One step of gojq can exhaust memory or never return, so queries run in child
// processes of the same binary. Importing the package is all that it takes: a
// child turns into a worker while the package is initialised. For that to
// happen early and cheaply, the package may not import Kubernetes.
package query

import (
	"context"
	"encoding/json"
)

// Type is the type of a jq value.
type Type uint8

// The types of jq values.
const (
	Null Type = iota
	Boolean
	Number
	String
	Array
	Object
)

var typeNames = []string{"null", "boolean", "number", "string", "array", "object"}

// String gives jq's name for the type.
func (t Type) String() string { return typeNames[t] }

// Failure says why a query gave no usable value.
type Failure uint8

// The ways in which a query can fail.
const (
	None       Failure = iota
	Invalid            // it does not parse or compile
	Failed             // an error, a halt, no value or several values
	OverBudget         // it takes too many steps, too much time or too much memory
)

// Result is the one value that a query gave, or its failure.
type Result struct {
	Type Type
	// Text is a boolean's name, a number in plain decimal or a string as it
	// is. It is empty for the other types.
	Text    string
	Failure Failure
	// Cause is one short, printable line, the same from run to run.
	Cause string
}

// Problem is the reason why a query does not compile.
type Problem struct {
	Message string
	Offset  int // in bytes, from the start of the query
}

// Output is all that a query gave, up to its end or its failure.
type Output struct {
	Values  []json.RawMessage
	Failure Failure
	Cause   string
}

// Run runs each query on the inventory, which is JSON, and gives the results in
// the order of the queries. An error is never a query's fault: try again, and
// draw no conclusion from it.
func (p *Pool) Run(ctx context.Context, inventory []byte, queries []string) ([]Result, error) {
	answers, err := p.ask(ctx, request{oneValue, inventory, queries})
	if err != nil {
		return nil, err
	}
	results := make([]Result, len(answers))
	for i, a := range answers {
		results[i] = a.Result
	}
	return results, nil
}

// Compile gives nil for a query that compiles within the budget.
func (p *Pool) Compile(ctx context.Context, text string) (*Problem, error) {
	answers, err := p.ask(ctx, request{compileOnly, nil, []string{text}})
	if err != nil || answers[0].Failure == None {
		return nil, err
	}
	return &Problem{Message: answers[0].Cause, Offset: answers[0].offset}, nil
}

// Values gives every value of a query as compact JSON. To give no value, or
// several, is no failure here.
func (p *Pool) Values(ctx context.Context, inventory []byte, text string) (Output, error) {
	answers, err := p.ask(ctx, request{allValues, inventory, []string{text}})
	if err != nil {
		return Output{}, err
	}
	return Output{answers[0].values, answers[0].Failure, answers[0].Cause}, nil
}
