package sandbox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/itchyny/gojq"

	"github.com/agent-classifier/agent-classifier/internal/printable"
	"github.com/agent-classifier/agent-classifier/internal/query"
)

var (
	errNoValue       = errors.New("the query gives no value")
	errSeveralValues = errors.New("the query gives several values")
	errLongText      = fmt.Errorf("the query gives a value longer than %d KiB", maxText>>10)
	errLongOutput    = fmt.Errorf("the query gives more than %d values or %d MiB", maxValues, maxOutput>>20)
)

// evaluate runs in a worker only, under its watchdog. Queries can share an
// input and reuse their code because they take turns: gojq's del writes to
// both, but only what was there already.
func evaluate(q *compiled, m mode, input, host any, steps int) (a answer) {
	defer func() {
		if r := recover(); r != nil {
			a = failure(panicError(r))
		}
	}()
	if q.code == nil {
		return invalid(q, m)
	}
	if m == compileOnly {
		return answer{}
	}
	var variables []any
	if q.language == query.Extended {
		variables = append(variables, host)
	}
	values := q.code.RunWithContext(&stepCounter{context.Background(), steps}, input, variables...)
	if m == allValues {
		return collect(values)
	}
	return single(values)
}

func invalid(q *compiled, m mode) answer {
	cause := q.problem.Message
	if m != compileOnly {
		line, column := printable.Place(q.text, q.problem.Offset)
		cause = fmt.Sprintf("line %d, column %d: %s", line, column, cause)
	}
	return answer{Result: query.Result{Failure: query.Invalid, Cause: printable.Line(cause, maxCause)}, Offset: q.problem.Offset}
}

func failure(err error) answer {
	kind := query.Failed
	if errors.Is(err, errOverBudget) {
		kind = query.OverBudget
	}
	return answer{Result: query.Result{Failure: kind, Cause: printable.Line(err.Error(), maxCause), Slip: slipOf(err)}}
}

// slipOf goes by gojq's words, since it exports no type for these errors.
func slipOf(err error) query.Slip {
	switch _, raised := errors.AsType[gojq.ValueError](err); {
	case errors.Is(err, errNoValue):
		return query.NoValue
	case errors.Is(err, errSeveralValues):
		return query.SeveralValues
	case raised || !strings.Contains(err.Error(), "null"):
		return 0
	case strings.HasPrefix(err.Error(), "cannot iterate over"):
		return query.NullList
	default:
		return query.NullValue
	}
}

func panicError(r any) error { return fmt.Errorf("gojq failed: %v", r) }

func single(values gojq.Iter) answer {
	v, ok := values.Next()
	if !ok {
		return failure(errNoValue)
	}
	if err, ok := v.(error); ok {
		return failure(err)
	}
	if next, ok := values.Next(); ok {
		if err, ok := next.(error); ok {
			return failure(err)
		}
		return failure(errSeveralValues)
	}
	text := textOf(v)
	if len(text) > maxText {
		return failure(errLongText)
	}
	return answer{Result: query.Result{Type: query.TypeNamed(gojq.TypeOf(v)), Text: text}}
}

func collect(values gojq.Iter) answer {
	var all []json.RawMessage
	for size := 0; ; {
		v, ok := values.Next()
		if !ok {
			return answer{Values: all}
		}
		var raw []byte
		err, _ := v.(error)
		if err == nil {
			raw, err = gojq.Marshal(v)
		}
		if size += len(raw); err == nil && (size > maxOutput || len(all) == maxValues) {
			err = errLongOutput
		}
		if err != nil {
			return answer{Result: failure(err).Result, Values: all}
		}
		all = append(all, raw)
	}
}

func textOf(v any) string {
	switch v := v.(type) {
	case bool:
		return strconv.FormatBool(v)
	case string:
		return v
	case int:
		return strconv.Itoa(v)
	case *big.Int:
		return v.String()
	case float64:
		return decimal(v)
	case json.Number:
		if n, ok := new(big.Int).SetString(v.String(), 10); ok {
			return n.String()
		}
		f, _ := gojq.ToFloat64(v)
		return decimal(f)
	default:
		return ""
	}
}

func decimal(f float64) string {
	if f == 0 {
		f = math.Abs(f)
	}
	return strings.TrimPrefix(strconv.FormatFloat(f, 'f', -1, 64), "+")
}
