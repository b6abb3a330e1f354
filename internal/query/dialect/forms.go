package dialect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/itchyny/gojq"
)

// keywords has the forms that are terms to us. assisted-service takes them only where a whole query may stand.
var keywords = map[gojq.TermType]string{
	gojq.TermTypeIf: "if", gojq.TermTypeTry: "try", gojq.TermTypeReduce: "reduce", gojq.TermTypeForeach: "foreach",
}

// neverEmpty has the lists that an inventory leaves out, or fills.
var neverEmpty = []string{"disks", "gpus", "interfaces", "flags"}

// plain reports whether a query is a term to assisted-service.
func plain(q *gojq.Query) bool { return q.Term != nil && keywords[q.Term.Type] == "" }

// binding checks what stands before `as`, of which assisted-service binds the last term alone.
func (c *checker) binding(source *gojq.Query, p place) {
	last := source
	for last.Term == nil || last.Term.Try != nil {
		if last.Term == nil {
			last = last.Right
		} else {
			last = cmp.Or(last.Term.Try.Catch, last.Term.Try.Body)
		}
	}
	switch op := source.Op; {
	case !plain(last):
		c.unparsed("as", "cannot parse `as` straight after if, reduce or foreach; write (...) as $x")
	case source.Term == nil:
		c.note(len(c.tokens), "as", strings.ReplaceAll(
			"reads `A ~ B as $x | C` as `A ~ (B as $x | C)`; write that, or `(A ~ B) as $x | C`", "~", op.String()))
	case last == source:
	case p.group == nil && source.Term.Try.Catch == nil && source.Term.Try.Body == last:
		// A later error becomes no value, which at the top is an error too.
	default:
		c.note(len(c.tokens), "as", "reads `as $x | ...` as part of the `try` before it; write (try ...) as $x")
	}
}

func (c *checker) operand(t *gojq.Term) {
	if word := keywords[t.Type]; word != "" && slices.ContainsFunc(t.SuffixList, func(s *gojq.Suffix) bool { return !s.Optional }) {
		c.unparsed(word, "cannot parse an index straight after `"+word+" ...`; write ("+word+" ...) in parentheses")
	}
	if t.Unary != nil && keywords[t.Unary.Term.Type] != "" {
		c.unparsed(t.Unary.Op.String(), "cannot parse a sign before if, try, reduce or foreach; write -(...)")
	}
	if t.Try != nil && t.Try.Body.Term != nil && !plain(t.Try.Body) && t.Try.Body.Term.SuffixList != nil {
		c.unparsed("try", "cannot parse `?` after if, reduce or foreach inside `try`; write try (...)")
	}
}

func (c *checker) loop(word string, l gojq.Foreach, p place) {
	if !plain(l.Query) {
		c.unparsed(word, "cannot parse this source; write "+word+" (...) as $x")
	}
	if len(l.Patterns) > 1 {
		c.unparsed(word, "cannot parse `?//` in "+word+"; write "+word+" (A as P ?// Q | $x) as $x")
	}
	token, outside := len(c.tokens), c.forks
	c.query(l.Query, p)
	inner, forks := c.patterns(l.Patterns, p), c.forks
	c.query(l.Start, p)
	if word == "reduce" && c.forks > forks {
		c.note(token, word, "reduces from only one of several initial values; write (A, B) as $first | reduce ... ($first; ...)")
	}
	inner.group = l.Update
	c.query(l.Update, inner)
	inner.group = l.Extract
	c.query(l.Extract, inner)
	if word == "reduce" {
		c.forks = outside
	}
}

// patterns gives the place in which the patterns' variables are bound.
func (c *checker) patterns(patterns []*gojq.Pattern, p place) place {
	for i, pattern := range patterns {
		token := len(c.tokens)
		if p = c.pattern(pattern, p); i > 0 {
			c.partsPatterns[c.before(token, "?")] = true
		}
	}
	return p
}

func (c *checker) pattern(pattern *gojq.Pattern, p place) place {
	for _, element := range pattern.Array {
		p = c.pattern(element, p)
	}
	for _, field := range pattern.Object {
		c.query(field.KeyQuery, p)
		c.quoted(field.KeyString, p)
		if p = c.variable(field.Key, p); field.Val != nil {
			p = c.pattern(field.Val, p)
		}
	}
	return c.variable(pattern.Name, p)
}

func (c *checker) variable(id string, p place) place {
	if !strings.HasPrefix(id, "$") {
		return p
	}
	if old := p.find(id); old != nil && old.group == p.group && old.reread {
		c.note(len(c.tokens), "", "overwrites the earlier variable of this name, which is still in use; choose another name")
	}
	c.pass(id)
	return p.with(id, c.forks)
}

func (c *checker) object(o *gojq.Object, p place) {
	seen := map[string]bool{}
	for _, field := range o.KeyVals {
		key := field.Key
		if field.KeyString != nil {
			key = field.KeyString.Str
		} else if field.Val == nil {
			key = strings.TrimPrefix(key, "$")
		}
		if key != "" && seen[key] {
			c.note(len(c.tokens), "", "may keep the first value of a repeated key, and we the last; give each key once")
		}
		seen[key] = true
		c.pass(field.Key)
		c.quoted(field.KeyString, p)
		c.query(field.KeyQuery, p)
		stage := field.Val
		for stage != nil && stage.Op == gojq.OpPipe && plain(stage.Left) {
			stage = stage.Right
		}
		if stage != nil && !plain(stage) {
			c.unparsed(":", "cannot parse an operator, if, try, reduce or foreach in an object's value; write {key: (...)}")
		}
		c.query(field.Val, p)
	}
}

func (c *checker) suffixes(t *gojq.Term, p place) {
	field := c.index(t.Index, p)
	for _, s := range t.SuffixList {
		if s.Iter {
			c.forks++
		}
		if s.Optional || s.Iter && !slices.Contains(neverEmpty, field) {
			c.filters++
		}
		field = c.index(s.Index, p)
	}
}

// index gives the name of the field, if it is one.
func (c *checker) index(x *gojq.Index, p place) string {
	if x == nil {
		return ""
	}
	c.pass(x.Name)
	c.quoted(x.Str, p)
	c.query(x.Start, p)
	if end := bare(x.End); end != nil && (end.Op == gojq.OpDiv || end.Term != nil && fraction.MatchString(end.Term.Number)) {
		c.note(len(c.tokens), ":", "rounds the end of a slice down, and we up; write .[A:(B | floor)]")
	}
	c.query(x.End, p)
	return x.Name
}

// bare strips a query of its parentheses.
func bare(q *gojq.Query) *gojq.Query {
	for q != nil && q.Term != nil && q.Term.Query != nil && q.Term.SuffixList == nil {
		q = q.Term.Query
	}
	return q
}
