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
	"github.com/agent-classifier/agent-classifier/internal/cli/screen"
	"github.com/agent-classifier/agent-classifier/internal/printable"
	"github.com/agent-classifier/agent-classifier/internal/query"
	"github.com/agent-classifier/agent-classifier/internal/sandbox"
)

const (
	fewResults = 20
	barLength  = 12

	// An output is kept as one text: a line of compact JSON for each value, then failureMark and the cause of any failure.
	failureMark = "!"
)

var errTooExpensive = fmt.Errorf("the query is too expensive: it exceeded its budget of steps, time or memory on %d Agents; "+
	"look for a loop or a recursion that does not end", classify.MaxOverruns)

// Evaluation is what a query gave on some hosts.
type Evaluation struct {
	Query string `json:"query"`
	// Results has the commonest first.
	Results []Result `json:"results"`
	// NoInventory are the Agents that the query was not run on, as no rule would be.
	NoInventory []fleet.Ref `json:"noInventory"`
	// Waiting are those whose $host is not known just now, if the query reads it.
	Waiting []fleet.Ref `json:"waiting,omitempty"`

	evaluated int
	waits     error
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
	e, groups := &Evaluation{Query: text}, fleet.Groups{}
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

// Draw implements screen.Result.
func (e *Evaluation) Draw(page *screen.Page) {
	title := printable.Count(len(e.Results), "result") + " on " + printable.Count(e.evaluated, "Agent")
	screen.TableSection(page, title, []string{"RESULT", "AGENTS", "", "SUCH AS"}, e.Results, fewResults, func(r Result) []screen.Text {
		return []screen.Text{
			r.text(), screen.Plain.Number(r.Count), screen.Cyan.Bar(r.Count, e.evaluated, barLength),
			screen.Faint.Text(fleet.Shorts(r.Agents[:1])[0]),
		}
	})
	if len(e.NoInventory) > 0 {
		page.Gap()
		page.Line(0, screen.Faint.Textf("Not run on %s without an inventory.", printable.Count(len(e.NoInventory), "Agent")))
	}
	if len(e.Waiting) > 0 {
		page.Gap()
		page.Line(0, screen.Faint.Textf("Not run on %s whose $host is not known just now.", printable.Count(len(e.Waiting), "Agent")))
	}
}

func (r Result) text() screen.Text {
	switch {
	case r.Error != "":
		return screen.Red.Text("error: " + r.Error)
	case len(r.Values) == 0:
		return screen.Yellow.Text("(no value)")
	case len(r.Values) == 1:
		return screen.Plain.Text(string(r.Values[0]))
	}
	values := make([]string, len(r.Values))
	for i, value := range r.Values {
		values[i] = string(value)
	}
	return screen.Yellow.Textf("(%d values) %s", len(values), strings.Join(values, ", "))
}

// OnOneAgent is an Evaluation of one host, which people get as jq would print it.
type OnOneAgent Evaluation

// Draw implements screen.Result.
func (e *OnOneAgent) Draw(page *screen.Page) {
	for _, result := range e.Results {
		for _, value := range result.Values {
			page.JSON(value)
		}
	}
}

// Err says why the output is not whole, if so.
func (e *OnOneAgent) Err() error {
	switch {
	case len(e.NoInventory) > 0:
		return fmt.Errorf("the Agent %s has no inventory yet, so no query runs on it", e.NoInventory[0])
	case len(e.Waiting) > 0:
		return fmt.Errorf("the Agent %s waits for its $host: %w", e.Waiting[0], e.waits)
	case e.Results[0].Error != "":
		return errors.New(e.Results[0].Error)
	default:
		return nil
	}
}
