package breakdown

import (
	"slices"
	"strings"

	"github.com/itchyny/gojq"
)

var comparisons = []gojq.Operator{gojq.OpEq, gojq.OpNe, gojq.OpLt, gojq.OpLe, gojq.OpGt, gojq.OpGe}

// scope is what a part needs around it to run as it does inside its query.
type scope struct {
	prefix       string // the definitions, bindings and pipes that lead to the part
	bindings     *binding
	redefinesNot bool
	inputIsBytes bool
}

func (s scope) wrap(q *gojq.Query) string { return s.prefix + "(" + q.String() + ")" }

// enter steps past a query's leading definitions and its parentheses.
func (s scope) enter(q *gojq.Query) (scope, *gojq.Query) {
	for _, def := range q.FuncDefs {
		s.prefix += def.String()
		s.bindings = &binding{outer: s.bindings, name: def.Name, def: def}
		s.redefinesNot = s.redefinesNot || def.Name == "not"
	}
	if t := q.Term; t != nil && t.Type == gojq.TermTypeQuery && len(t.SuffixList) == 0 {
		return s.enter(t.Query)
	}
	body := *q
	body.FuncDefs = nil
	return s, &body
}

// after gives the scope of a pipe's right side.
func (s scope) after(pipe *gojq.Query) scope {
	inner := s
	inner.prefix = s.wrap(pipe.Left)
	if len(pipe.Patterns) == 0 {
		inner.inputIsBytes = isBytes(pipe.Left, s.inputIsBytes)
	} else {
		inner.prefix += " as " + pipe.Patterns[0].String()
		inner.bindings = s.bind(pipe.Left, pipe.Patterns[0])
	}
	inner.prefix += " | "
	return inner
}

func (s scope) isNegation(pipe *gojq.Query) bool {
	return !s.redefinesNot && len(pipe.Patterns) == 0 && pipe.Right.Term != nil && pipe.Right.String() == "not"
}

// operands flattens a chain such as `a and b and c`.
func operands(q *gojq.Query, op gojq.Operator) []*gojq.Query {
	if q.Op != op {
		return []*gojq.Query{q}
	}
	return append(operands(q.Left, op), operands(q.Right, op)...)
}

// quantifier gives a call of any or all as a pipe from its elements to its condition, and nil for anything else.
func quantifier(q *gojq.Query) *gojq.Query {
	if q.Term == nil || q.Term.Func == nil || q.Term.Func.Name != "any" && q.Term.Func.Name != "all" {
		return nil
	}
	switch args := q.Term.Func.Args; len(args) {
	case 1:
		elements := &gojq.Term{Type: gojq.TermTypeIdentity, SuffixList: []*gojq.Suffix{{Iter: true}}}
		return &gojq.Query{Left: &gojq.Query{Term: elements}, Right: args[0]}
	case 2:
		return &gojq.Query{Left: args[0], Right: args[1]}
	default:
		return nil
	}
}

// compared gives the expressions that a condition's outcome rests on.
func (s scope) compared(q *gojq.Query) []*gojq.Query {
	switch m := s.resolve(q); {
	case len(q.FuncDefs) > 0 || len(q.Patterns) > 0:
		return []*gojq.Query{q}
	case q.Op == gojq.OpAnd, q.Op == gojq.OpOr:
		return append(s.compared(q.Left), s.compared(q.Right)...)
	case slices.Contains(comparisons, q.Op):
		return []*gojq.Query{q.Left, q.Right}
	case q.Op == gojq.OpPipe:
		return []*gojq.Query{q.Left}
	case q.Term != nil && q.Term.Type == gojq.TermTypeQuery && len(q.Term.SuffixList) == 0:
		return s.compared(q.Term.Query)
	case m != nil && !isPath(q) && len(q.Term.Func.Args) == 0:
		return scope{}.compared(m.body) // One level only, since calls can double at each.
	case m == nil && testsInput(q):
		return []*gojq.Query{identity}
	default:
		return []*gojq.Query{q}
	}
}

// testsInput says whether q is a call such as incidr("10.0.0.0/8"), whose outcome rests on its input alone.
func testsInput(q *gojq.Query) bool {
	return q.Term != nil && q.Term.Func != nil && len(q.Term.Func.Args) == 1 && isConstant(q.Term.Func.Args[0])
}

// isPath says whether q is a field or a variable.
func isPath(q *gojq.Query) bool {
	return q.Term != nil && (q.Term.Type == gojq.TermTypeIndex || q.Term.Func != nil && q.Term.Func.Name[0] == '$')
}

func isVariable(q *gojq.Query) bool {
	return isPath(q) && q.Term.Func != nil && len(q.Term.SuffixList) == 0
}

// isConstant says whether the query's text shows its value already.
func isConstant(q *gojq.Query) bool {
	if q.Term == nil {
		return isConstant(q.Left) && isConstant(q.Right)
	}
	switch t := q.Term; t.Type {
	case gojq.TermTypeNull, gojq.TermTypeTrue, gojq.TermTypeFalse, gojq.TermTypeNumber:
		return true
	case gojq.TermTypeString:
		return len(t.Str.Queries) == 0
	case gojq.TermTypeUnary:
		return isConstant(&gojq.Query{Term: t.Unary.Term})
	case gojq.TermTypeArray:
		return t.Array.Query == nil || isConstant(t.Array.Query)
	case gojq.TermTypeQuery:
		return isConstant(t.Query)
	default:
		return false
	}
}

// isBytes says whether the numbers that a query gives are sizes in bytes: a
// field that is named so, or a sum or a choice of such.
func isBytes(q *gojq.Query, input bool) bool {
	switch {
	case q.Op == gojq.OpPipe && len(q.Patterns) == 0:
		return isBytes(q.Right, isBytes(q.Left, input))
	case q.Op == gojq.OpAdd, q.Op == gojq.OpSub, q.Op == gojq.OpAlt:
		return isBytes(q.Left, input)
	default:
		return q.Term != nil && isBytesTerm(q.Term, input)
	}
}

func isBytesTerm(t *gojq.Term, input bool) bool {
	for _, suffix := range slices.Backward(t.SuffixList) {
		if suffix.Index != nil {
			return strings.HasSuffix(suffix.Index.Name, "Bytes")
		}
	}
	switch t.Type {
	case gojq.TermTypeIdentity:
		return input
	case gojq.TermTypeIndex:
		return strings.HasSuffix(t.Index.Name, "Bytes")
	case gojq.TermTypeQuery:
		return isBytes(t.Query, input)
	case gojq.TermTypeArray:
		return t.Array.Query != nil && isBytes(t.Array.Query, input)
	case gojq.TermTypeFunc:
		keepsUnit := slices.Contains([]string{"add", "first", "last", "map", "max", "min"}, t.Func.Name)
		return keepsUnit && (len(t.Func.Args) == 0 && input || len(t.Func.Args) == 1 && isBytes(t.Func.Args[0], input))
	default:
		return false
	}
}
