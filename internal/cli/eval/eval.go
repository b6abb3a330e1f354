// Package eval runs one query on hosts and groups them by what it gives. It knows no rules.
package eval

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"unique"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/printable"
	"github.com/agent-classifier/agent-classifier/internal/query"
	"github.com/agent-classifier/agent-classifier/internal/sandbox"
)

// An output is kept as one text: a line of compact JSON for each value, then failureMark and the cause of any failure.
const failureMark = "!"

var errTooExpensive = fmt.Errorf("the query is too expensive: it exceeded its budget of steps, time or memory on %d hosts; "+
	"look for a loop or a recursion that does not end", classify.MaxOverruns)

// Evaluation is what a query gave on some hosts.
type Evaluation struct {
	Query string `json:"query"`
	// Results has the commonest first, unless they are numbers, which are in order.
	Results []Result `json:"results"`
	// NoInventory are the Agents that the query was not run on, as no rule would be.
	NoInventory []fleet.Ref `json:"noInventory"`
	// Waiting are those whose $host is not known just now, if the query reads it.
	Waiting []fleet.Ref `json:"waiting,omitempty"`

	noun      fleet.Noun
	evaluated int
	waits     error
	// numbers is the end of Results, if that is in numeric order.
	numbers []Result
}

// Result is one output, with the Agents that gave it.
type Result struct {
	// Values are all that the query gave, up to its end or its Error. A rule's query has to give exactly one.
	Values []jsontext.Value `json:"values"`
	Error  string           `json:"error,omitempty"`
	Count  int              `json:"count"`
	Agents []fleet.Ref      `json:"agents"`
}

// Compile fails, with a caret under the place, for a query that cannot run.
func Compile(ctx context.Context, pool *sandbox.Pool, text string) error {
	problem, err := pool.Compile(ctx, query.Extended, text)
	if problem != nil {
		return errors.New(problem.Message + "\n" + printable.Caret(text, problem.Offset))
	}
	return err
}

// Run evaluates a query, and calls step for each host. It gives up where the controller would stop a rule.
func Run(ctx context.Context, pool *sandbox.Pool, text string, hosts []*fleet.Host, step func()) (*Evaluation, error) {
	outputs := make([]unique.Handle[string], len(hosts))
	var overruns atomic.Int64
	program := classify.Program{ReadsHost: query.ReadsHost(text)}
	if program.ReadsHost {
		if err := fleet.Describe(ctx, hosts); err != nil {
			return nil, err
		}
	}
	err := fleet.EachHost(ctx, hosts, func(ctx context.Context, i int, host *fleet.Host) error {
		defer step()
		if !host.Suits(program) {
			return nil
		}
		output, err := pool.Values(ctx, host.Input(query.Extended), text)
		if output.Failure == query.OverBudget && overruns.Add(1) >= classify.MaxOverruns {
			return errTooExpensive
		}
		outputs[i] = unique.Make(join(bounded(output, len(hosts))))
		return err
	})
	if errors.Is(err, errTooExpensive) {
		return nil, errTooExpensive
	} else if err != nil {
		return nil, err
	}
	e, groups := &Evaluation{Query: text, noun: fleet.NounOf(hosts)}, fleet.Groups{}
	for i, host := range hosts {
		switch {
		case host.Inventory == nil:
			e.NoInventory = append(e.NoInventory, host.Ref)
		case !host.Suits(program):
			e.Waiting, e.waits = append(e.Waiting, host.Ref), host.Waits
		default:
			groups.Add(outputs[i].Value(), host.Ref)
			e.evaluated++
		}
	}
	for _, group := range groups.Sorted() {
		e.Results = append(e.Results, resultOf(group))
	}
	e.sortNumbers()
	return e, nil
}

func join(output query.Output) string {
	var text strings.Builder
	for _, value := range output.Values {
		text.Write(value)
		text.WriteByte('\n')
	}
	if output.Failure != query.None {
		text.WriteString(failureMark + output.Cause)
	}
	return text.String()
}

func resultOf(group fleet.Group) Result {
	result := Result{Count: len(group.Agents), Agents: group.Agents}
	for line := range strings.Lines(group.Text) {
		if cause, failed := strings.CutPrefix(line, failureMark); failed {
			result.Error = cause
		} else {
			result.Values = append(result.Values, jsontext.Value(line[:len(line)-1]))
		}
	}
	return result
}
