package breakdown

import (
	"cmp"
	"context"
	"slices"

	"github.com/itchyny/gojq"

	"github.com/agent-classifier/agent-classifier/internal/query"
)

var identity = &gojq.Query{Term: &gojq.Term{Type: gojq.TermTypeIdentity}}

// branches gives an if the conditions that were tried, and the branch that was taken.
func (e *explainer) branches(ctx context.Context, part *Part, s scope, choice *gojq.If) {
	var parts []Part

	step := func(keyword string, q *gojq.Query) (Outcome, bool) {
		p, _, ok := e.operand(ctx, s, q)
		if !ok {
			return Failed, false
		}
		p.Keyword = keyword
		parts = append(parts, p)
		return p.Outcome, true
	}
	keyword, outcome, ok, taken := "if", NotHeld, true, choice.Else
	for _, branch := range slices.Concat([]*gojq.IfElif{{Cond: choice.Cond, Then: choice.Then}}, choice.Elif) {
		if outcome, ok = step(keyword, branch.Cond); outcome != NotHeld {
			taken = branch.Then
			break
		}
		keyword = "elif"
	}
	switch outcome {
	case Held:
		_, ok = step("then", taken)
	case NotHeld:
		_, ok = step("else", cmp.Or(taken, identity))
	case Failed:
	}
	if ok {
		part.Operator, part.Parts = If, parts
	}
}

// alternatives gives a // b the operands that were tried. One leaf, alone or before a constant, is not worth a split.
func (e *explainer) alternatives(ctx context.Context, part *Part, s scope, q *gojq.Query) {
	operands := operands(q, gojq.OpAlt)
	parts := e.untilHeld(ctx, s, operands)
	switch {
	case len(parts) == 0, parts[len(parts)-1].Outcome == Failed && part.Outcome != Failed:
	case len(parts) == 1, len(parts) == 2 && parts[0].Parts == nil && isConstant(operands[1]):
		part.Operator, part.Parts, part.Saw, part.Means = parts[0].Operator, parts[0].Parts, parts[0].Saw, parts[0].Means
	default:
		part.Operator, part.Parts = Alternative, parts
	}
	if part.isBare() {
		e.leaf(ctx, part, s, q)
	}
}

// untilHeld gives the operands of // up to the first that holds or fails, or none if one cannot be run.
func (e *explainer) untilHeld(ctx context.Context, s scope, operands []*gojq.Query) (parts []Part) {
	for i, q := range operands {
		p, result, ok := e.operand(ctx, s, q)
		if !ok {
			return nil
		}
		if i > 0 {
			p.Keyword = "//"
		}
		if result.Slip == query.NoValue && i < len(operands)-1 {
			p.Outcome, p.Cause = NotHeld, ""
		}
		if parts = append(parts, p); p.Outcome != NotHeld {
			break
		}
	}
	return parts
}

// afterChoice turns a leaf such as `if a then b else c end | f` into the steps of its if, with f as the last.
func (e *explainer) afterChoice(ctx context.Context, part *Part, s scope, pipe *gojq.Query) {
	if !slices.Contains(names(s.wrap(pipe.Left)), "if") {
		return // It saves the runs.
	}
	left, _, _ := e.operand(ctx, s, pipe.Left)
	if left.Operator != If {
		return
	}
	last := *part
	last.Keyword, last.Text = "|", pipe.Right.String()
	if len(pipe.Patterns) > 0 {
		last.Keyword = "as " + pipe.Patterns[0].String() + " |"
	}
	part.Operator, part.Parts, part.Saw, part.Means = If, slices.Concat(left.Parts, []Part{last}), nil, ""
}
