package lint

import (
	"cmp"
	"slices"

	"github.com/itchyny/gojq"

	"github.com/agent-classifier/agent-classifier/internal/inventory"
)

// Functions are followed into every call, which can take exponential time without these bounds.
const (
	initialFuel = 200_000
	maxDepth    = 500
)

// descend charges for one level of the walk, and says whether to go on. The caller defers ascend.
func (l *linter) descend() bool {
	l.fuel--
	if l.depth++; l.depth > maxDepth {
		l.fuel = -1
	}
	return l.fuel >= 0
}

func (l *linter) ascend() { l.depth-- }

// query returns what q gives for the input in, and notes the mistakes on the way.
func (l *linter) query(q *gojq.Query, in value, s *scope) value {
	defer l.ascend()
	if !l.descend() || q == nil {
		return value{}
	}
	l.fuel -= len(q.FuncDefs) + len(in.guards)
	for _, def := range q.FuncDefs {
		s = s.define(def)
	}
	if q.Term != nil {
		return l.term(q.Term, in, s)
	}
	switch q.Op {
	case gojq.OpPipe:
		return l.pipe(q, in, s)
	case gojq.OpAnd, gojq.OpOr:
		return l.logic(q, in, s)
	case gojq.OpAssign, gojq.OpModify, gojq.OpUpdateAdd, gojq.OpUpdateSub,
		gojq.OpUpdateMul, gojq.OpUpdateDiv, gojq.OpUpdateMod, gojq.OpUpdateAlt:
		l.assignment(q, in, s)
		return value{} // It may have gained any field.
	default:
		return l.binary(q.Op, l.query(q.Left, in, s), l.query(q.Right, in, s))
	}
}

func (l *linter) pipe(q *gojq.Query, in value, s *scope) value {
	mark := len(l.doubts)
	left := l.query(q.Left, in, s)
	if len(q.Patterns) > 0 {
		s = l.destructure(q.Patterns, left.one(), s)
	} else if in = left.one(); isNot(q.Right) {
		l.acquit(mark, len(l.doubts))
	}
	right := l.query(q.Right, in, s)
	right.noneWithout = cmp.Or(left.noneWithout, right.noneWithout)
	return right
}

func (l *linter) binary(op gojq.Operator, left, right value) value {
	switch op {
	case gojq.OpComma:
		both := either(left, right)
		l.fuel -= (len(left.literals) + len(right.literals)) / 16
		both.literals = slices.Concat(left.literals, right.literals)
		both.noneWithout = cmp.Or(left.noneWithout, right.noneWithout)
		return both
	case gojq.OpAlt:
		l.fallBack(left, right)
		return orElse(left, right)
	case gojq.OpEq, gojq.OpNe, gojq.OpLt, gojq.OpLe, gojq.OpGt, gojq.OpGe:
		return l.compare(op, left, right)
	default:
		if left.typ == right.typ && (left.typ == inventory.Number || op == gojq.OpAdd) {
			return value{typ: left.typ}
		}
		return value{}
	}
}

func (l *linter) assignment(q *gojq.Query, in value, s *scope) {
	l.assigning++
	l.query(q.Left, in, s)
	l.assigning--
	if q.Op == gojq.OpModify {
		in = value{}
	}
	l.query(q.Right, in, s)
}

func (l *linter) leniently(walk func()) {
	l.trying++
	walk()
	l.trying--
}

func (l *linter) term(t *gojq.Term, in value, s *scope) (v value) {
	defer l.ascend()
	if !l.descend() {
		return value{}
	}
	if t.Type != gojq.TermTypeIndex && len(t.SuffixList) > 0 && t.SuffixList[0].Optional {
		l.leniently(func() { v = l.primary(t, in, s) })
	} else {
		v = l.primary(t, in, s)
	}
	last, noneWithout := t.Index, v.noneWithout
	for i, suffix := range t.SuffixList {
		l.fuel--
		switch {
		case suffix.Iter:
			if i+1 < len(t.SuffixList) && t.SuffixList[i+1].Optional { // Without the ?, null is an error.
				noneWithout = cmp.Or(noneWithout, v.fact(inventory.Array))
			}
			v = l.elements(v)
		case suffix.Optional:
			l.optional(v, last)
		default:
			v = l.index(suffix.Index, v, in, s)
		}
		last = suffix.Index
	}
	v.noneWithout = noneWithout
	return v
}

// primary walks a term without its suffixes.
func (l *linter) primary(t *gojq.Term, in value, s *scope) value {
	switch t.Type {
	case gojq.TermTypeIdentity:
		return in
	case gojq.TermTypeNull:
		return constant(null, "null")
	case gojq.TermTypeTrue:
		return constant(inventory.Boolean, "true")
	case gojq.TermTypeFalse:
		return constant(inventory.Boolean, "false")
	case gojq.TermTypeNumber:
		number := constant(inventory.Number, t.Number)
		number.at = l.offset(t.Number)
		return number
	case gojq.TermTypeUnary:
		l.term(t.Unary.Term, in, s)
		return value{typ: inventory.Number}
	case gojq.TermTypeString, gojq.TermTypeFormat:
		return l.string(t.Str, in, s)
	case gojq.TermTypeIndex:
		return l.index(t.Index, in, in, s)
	case gojq.TermTypeFunc:
		return l.call(t.Func, in, s)
	case gojq.TermTypeArray:
		return l.array(t.Array, in, s)
	case gojq.TermTypeObject:
		return l.object(t.Object, in, s)
	case gojq.TermTypeQuery:
		return l.query(t.Query, in, s)
	case gojq.TermTypeIf:
		return l.branches(*t.If, in, s)
	case gojq.TermTypeTry:
		return l.try(t.Try, in, s)
	case gojq.TermTypeReduce:
		return l.fold(gojq.Foreach{Query: t.Reduce.Query, Patterns: t.Reduce.Patterns, Start: t.Reduce.Start, Update: t.Reduce.Update}, in, s)
	case gojq.TermTypeForeach:
		return l.fold(*t.Foreach, in, s)
	case gojq.TermTypeLabel:
		return l.query(t.Label.Body, in, s)
	default:
		return value{}
	}
}
