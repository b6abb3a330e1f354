package breakdown

import (
	"context"
	"slices"

	"github.com/itchyny/gojq"

	"github.com/agent-classifier/agent-classifier/internal/query"
	"github.com/agent-classifier/agent-classifier/internal/sandbox"
)

// maxRuns bounds the work on one query. Past it, no further part is split.
const maxRuns = 500

// Query explains what a query gives on an inventory. Each part is run on its
// own, so one may fail that jq would have skipped; the outcome of the whole is
// always that of the query itself. The error is the pool's.
func Query(ctx context.Context, pool *sandbox.Pool, input query.Input, text string) (Part, error) {
	e := &explainer{pool: pool, input: input}
	result := e.run(ctx, text)
	part := newPart(text, result)
	if isTractable(result) {
		parsed, err := gojq.Parse(text) // safe outside a worker, now that one has done it
		if err != nil {
			return Part{}, err
		}
		part.Text = parsed.String()
		e.detail(ctx, &part, scope{}, parsed)
	}
	if e.err != nil {
		return Part{}, e.err
	}
	return part, nil
}

// explainer keeps the pool's first error, and runs nothing after it.
type explainer struct {
	pool  *sandbox.Pool
	input query.Input
	runs  int
	err   error
}

func (e *explainer) run(ctx context.Context, text string) query.Result {
	var results []query.Result
	if e.err == nil {
		results, e.err = e.pool.Run(ctx, e.input, []string{text})
	}
	if e.err != nil {
		return query.Result{Failure: query.Invalid}
	}
	e.count(results[0].Failure)
	return results[0]
}

// count weighs a run that was over budget so that only a few are paid for.
func (e *explainer) count(failure query.Failure) {
	if e.runs++; failure == query.OverBudget {
		e.runs += maxRuns / 5
	}
}

func isTractable(r query.Result) bool {
	return r.Failure != query.Invalid && r.Failure != query.OverBudget
}

func newPart(text string, r query.Result) Part {
	switch {
	case r.Failure != query.None:
		return Part{Text: text, Outcome: Failed, Cause: r.Cause}
	case r.Type == query.Null, r.Type == query.Boolean && r.Text == "false":
		return Part{Text: text, Outcome: NotHeld}
	default:
		return Part{Text: text, Outcome: Held}
	}
}

// detail adds to a part either its own parts or the values that it saw.
func (e *explainer) detail(ctx context.Context, part *Part, s scope, q *gojq.Query) {
	s, q = s.enter(q)
	switch m := s.resolve(q); {
	case m != nil:
		e.definition(ctx, part, s, q, m)
	case q.Op == gojq.OpAnd, q.Op == gojq.OpOr:
		e.split(ctx, part, s, Operator(q.Op.String()), operands(q, q.Op))
	case q.Op == gojq.OpAlt:
		e.alternatives(ctx, part, s, q)
	case q.Term != nil && q.Term.If != nil && len(q.Term.SuffixList) == 0:
		e.branches(ctx, part, s, q.Term.If)
	case q.Op == gojq.OpPipe && s.isNegation(q):
		e.negation(ctx, part, s, q.Left)
	case q.Op == gojq.OpPipe:
		e.pipe(ctx, part, s, q)
	case slices.Contains(comparisons, q.Op):
		part.Saw = e.saw(ctx, s, q.Left, q.Right)
	case quantifier(q) != nil:
		each := quantifier(q)
		// A variable is the same for every element, and would be shown once for each.
		part.Saw = e.saw(ctx, s.after(each), slices.DeleteFunc(s.compared(each.Right), isVariable)...)
	default:
		e.leaf(ctx, part, s, q)
	}
}

// operand runs and details one piece of a part, unless it cannot be run.
func (e *explainer) operand(ctx context.Context, s scope, q *gojq.Query) (part Part, result query.Result, ok bool) {
	if e.runs > maxRuns {
		return part, result, false
	}
	result = e.run(ctx, s.wrap(q))
	if part = newPart(q.String(), result); isTractable(result) {
		e.detail(ctx, &part, s, q)
	}
	return part, result, result.Failure != query.Invalid // with its scope, it is past the longest query
}

// split leaves the part a leaf unless every operand can be run.
func (e *explainer) split(ctx context.Context, part *Part, s scope, op Operator, operands []*gojq.Query) {
	parts := make([]Part, len(operands))
	for i, q := range operands {
		var ok bool
		if parts[i], _, ok = e.operand(ctx, s, q); !ok {
			return
		}
	}
	part.Operator, part.Parts = op, parts
}

// negation keeps `.virtual | not` as one leaf, and splits `(a or b) | not`.
func (e *explainer) negation(ctx context.Context, part *Part, s scope, operand *gojq.Query) {
	e.split(ctx, part, s, Not, []*gojq.Query{operand})
	if len(part.Parts) == 1 && part.Parts[0].Parts == nil {
		part.Operator, part.Parts, part.Saw, part.Means = "", nil, part.Parts[0].Saw, part.Parts[0].Means
	}
}

// pipe looks into the right side only if that runs exactly once, and on one
// binding of its variables.
func (e *explainer) pipe(ctx context.Context, part *Part, s scope, q *gojq.Query) {
	inner := s.after(q)
	if len(q.Patterns) <= 1 && e.runs <= maxRuns && e.run(ctx, inner.prefix+"null").Failure == query.None {
		e.detail(ctx, part, inner, q.Right)
	}
	if part.isBare() {
		part.Saw = e.saw(ctx, s, q.Left)
	}
	if part.Parts == nil {
		e.afterChoice(ctx, part, s, q)
	}
}
