package lint

import (
	"strings"

	"github.com/itchyny/gojq"

	"github.com/agent-classifier/agent-classifier/internal/inventory"
)

func (l *linter) string(str *gojq.String, in value, s *scope) value {
	if str == nil {
		return value{typ: inventory.String}
	}
	if str.Queries == nil {
		l.meant[str.Str] = true
		text := constant(inventory.String, str.Str)
		text.literals = []literal{{str.Str, l.offset(str.Str)}}
		return text
	}
	for _, part := range str.Queries {
		l.query(part, in, s)
	}
	return value{typ: inventory.String}
}

func (l *linter) array(a *gojq.Array, in value, s *scope) value {
	if a.Query == nil {
		return constant(inventory.Array, "[]")
	}
	return arrayOf(l.query(a.Query, in, s))
}

// object does not follow values into the object, whose fields are the query's own.
func (l *linter) object(o *gojq.Object, in value, s *scope) value {
	if len(o.KeyVals) == 0 {
		return constant(inventory.Object, "{}")
	}
	for _, entry := range o.KeyVals {
		l.string(entry.KeyString, in, s)
		l.query(entry.KeyQuery, in, s)
		l.query(entry.Val, in, s)
		if entry.Val == nil && entry.Key != "" && entry.Key[0] != '$' {
			l.field(in, entry.Key)
		}
	}
	return value{typ: inventory.Object}
}

func (l *linter) branches(e gojq.If, in value, s *scope) value {
	defer l.ascend()
	if !l.descend() {
		return value{}
	}
	start := len(l.doubts)
	condition := l.query(e.Cond, in, s)
	if condition.testsTypeOf(in) {
		in = value{} // The branches are written for inputs of several types.
	}
	mark := len(l.doubts)
	then := l.query(e.Then, in, s)
	l.excuse(mark, condition.whenTrue())
	if then.isNoMatch() {
		l.acquit(start, mark)
	}

	mark = len(l.doubts)
	otherwise := in
	if len(e.Elif) > 0 {
		otherwise = l.branches(gojq.If{Cond: e.Elif[0].Cond, Then: e.Elif[0].Then, Elif: e.Elif[1:], Else: e.Else}, in, s)
	} else if e.Else != nil {
		otherwise = l.query(e.Else, in, s)
	}
	l.excuse(mark, condition.ifFalse)
	return either(then, otherwise)
}

// logic walks and and or. A check for null on either side covers both.
func (l *linter) logic(q *gojq.Query, in value, s *scope) value {
	mark := len(l.doubts)
	left, right := l.query(q.Left, in, s), l.query(q.Right, in, s)
	result := boolean
	if q.Op == gojq.OpAnd {
		result.ifTrue = union(left.whenTrue(), right.whenTrue())
		l.excuse(mark, result.ifTrue)
	} else {
		result.ifFalse = union(left.ifFalse, right.ifFalse)
		l.excuse(mark, result.ifFalse)
		result.ifTrue = intersection(left.whenTrue(), right.whenTrue())
	}
	l.fuel -= len(left.ifTrue) + len(right.ifTrue) + len(result.ifFalse)
	return result
}

func (l *linter) try(t *gojq.Try, in value, s *scope) (v value) {
	l.leniently(func() { v = l.query(t.Body, in, s) })
	if t.Catch != nil {
		return either(v, l.query(t.Catch, value{}, s))
	}
	return v
}

// fold walks reduce and foreach, whose state can become anything.
func (l *linter) fold(f gojq.Foreach, in value, s *scope) value {
	l.query(f.Start, in, s)
	s = l.destructure(f.Patterns, l.query(f.Query, in, s), s)
	l.query(f.Update, value{}, s)
	l.query(f.Extract, value{}, s)
	return value{}
}

// destructure binds the variables of "as". With alternatives, any of them may be null.
func (l *linter) destructure(patterns []*gojq.Pattern, v value, s *scope) *scope {
	if len(patterns) > 1 {
		v = value{}
	}
	for _, pattern := range patterns {
		s = l.pattern(pattern, v, s)
	}
	return s
}

func (l *linter) pattern(p *gojq.Pattern, v value, s *scope) *scope {
	defer l.ascend()
	if !l.descend() || p == nil {
		return s
	}
	if p.Name != "" {
		return s.bind(p.Name, v)
	}
	for _, element := range p.Array {
		s = l.pattern(element, l.pick(v), s)
	}
	for _, entry := range p.Object {
		l.fuel--
		var member value
		if entry.Key != "" {
			member = l.field(v, strings.TrimPrefix(entry.Key, "$"))
		}
		if strings.HasPrefix(entry.Key, "$") {
			s = s.bind(entry.Key, member)
		}
		s = l.pattern(entry.Val, member, s)
	}
	return s
}
