package breakdown

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/itchyny/gojq"

	"github.com/agent-classifier/agent-classifier/internal/printable"
	"github.com/agent-classifier/agent-classifier/internal/query"
)

const maxJSON = 120 // characters

func (e *explainer) leaf(ctx context.Context, part *Part, s scope, q *gojq.Query) {
	// The outcome tells a boolean already, but not that a field is false rather than absent.
	part.Saw = slices.DeleteFunc(e.saw(ctx, s, q), func(v Value) bool {
		return !isPath(q) && (v.JSON == "true" || v.JSON == "false")
	})
}

// saw gives the values of the expressions, leaving out constants and those that give none.
func (e *explainer) saw(ctx context.Context, s scope, expressions ...*gojq.Query) []Value {
	var seen []Value
	for _, q := range expressions {
		if e.err != nil || e.runs > maxRuns || isConstant(q) {
			continue
		}
		var output query.Output
		output, e.err = e.pool.Values(ctx, e.input, s.wrap(q))
		if e.count(output.Failure); len(output.Values) == 0 {
			continue
		}
		var values []string
		for _, raw := range output.Values[:min(len(output.Values), maxJSON)] {
			values = append(values, string(raw))
		}
		value := Value{Of: q.String(), JSON: printable.Line(strings.Join(values, ", "), maxJSON)}
		if isBytes(q, s.inputIsBytes) {
			value.Size = size(value.JSON)
		}
		seen = append(seen, value)
	}
	return seen
}

// size gives a number of bytes in binary units, and nothing for other text. It
// rounds down, so that a host just short of 64 GiB is not said to have them.
func size(number string) string {
	n, err := strconv.ParseFloat(number, 64)
	if err != nil || n < 1024 {
		return ""
	}
	for _, unit := range []string{"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"} {
		if n /= 1024; n < 1024 {
			return strconv.FormatFloat(math.Floor(n*100)/100, 'f', -1, 64) + " " + unit
		}
	}
	return ""
}
