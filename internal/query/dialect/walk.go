package dialect

import (
	"fmt"
	"strings"

	"github.com/itchyny/gojq"

	"github.com/agent-classifier/agent-classifier/internal/query"
)

// checker walks a syntax tree once, in the order of the text.
type checker struct {
	text, code string
	found      []query.Problem
	failsThere bool // assisted-service cannot compile the query

	// tokens has the offsets of the names and literals passed so far. The tree has no other positions.
	tokens        []int
	notes         []note
	partsPatterns map[int]bool
	// forks and filters count the forms passed so far that may give several values, or none.
	forks, filters int
}

// note is a difference that lies at the last lead before a token.
type note struct {
	token      int
	lead, does string
}

// place is what surrounds a node.
type place struct {
	names     *name
	group     any           // the term or definition that holds it
	def       *gojq.FuncDef // the definition that holds it
	tries     int           // how many `try` and `?` hold it
	input     *gojq.Query   // the stage before it in a pipe
	needed    bool          // the stage after it fails on null
	defaulted bool          // it is left of `//`
}

// name is a function, variable or label of the query's own.
type name struct {
	place // where it was bound
	id    string
	forks int
	// reread is set for a variable that is read by code that may run again later.
	reread bool
}

func (p place) with(id string, forks int) place {
	p.names = &name{place: p, id: id, forks: forks}
	return p
}

func (p place) find(id string) *name {
	n := p.names
	for n != nil && n.id != id {
		n = n.names
	}
	return n
}

func signature(function string, arity int) string { return fmt.Sprintf("%s/%d", function, arity) }

func check(text string, parsed *gojq.Query) *checker {
	c := &checker{text: text, code: codeOf(text), partsPatterns: map[int]bool{}}
	c.query(parsed, place{})
	c.tokens = append(c.tokens, len(text))
	for _, n := range c.notes {
		c.found = append(c.found, difference(c.before(n.token, n.lead), n.does)...)
	}
	c.questionMarks()
	return c
}

// pass records a token's place.
func (c *checker) pass(token string) {
	if at, found := query.Offset(c.text, token); found {
		c.tokens = append(c.tokens, at)
	}
}

func (c *checker) before(token int, lead string) int {
	return max(strings.LastIndex(c.code[:c.tokens[token]], lead), 0)
}

func (c *checker) note(token int, lead, does string) {
	c.notes = append(c.notes, note{token, lead, does})
}

// unparsed notes a form that assisted-service lacks, just ahead of the walk.
func (c *checker) unparsed(lead, does string) {
	c.failsThere = true
	c.note(len(c.tokens), lead, does)
}

func (c *checker) query(q *gojq.Query, p place) {
	if q == nil {
		return
	}
	for _, def := range q.FuncDefs {
		p = p.with(signature(def.Name, len(def.Args)), 0)
		inner := place{names: p.names, group: def, def: def, tries: p.tries}
		for _, arg := range def.Args {
			inner = inner.with(signature(strings.TrimPrefix(arg, "$"), 0), 0).with(arg, c.forks)
		}
		c.query(def.Body, inner)
	}
	if q.Term != nil {
		c.term(q.Term, p)
		return
	}
	left, right := p, p
	left.needed, left.defaulted = q.Op == gojq.OpPipe && rejectsNull(q.Right), p.defaulted || q.Op == gojq.OpAlt
	c.query(q.Left, left)
	switch {
	case q.Patterns != nil:
		c.binding(q.Left, p)
		right = c.patterns(q.Patterns, p)
	case q.Op == gojq.OpPipe:
		right.input = q.Left
	case q.Op != gojq.OpComma:
		right.needed = false
	}
	c.query(q.Right, right)
	if q.Op == gojq.OpComma {
		c.forks++
	}
}

func (c *checker) term(t *gojq.Term, outer place) {
	p := place{names: outer.names, group: t, def: outer.def, tries: outer.tries, defaulted: outer.defaulted}
	if len(t.SuffixList) > 0 && t.SuffixList[0].Optional {
		p.tries++
	}
	c.operand(t)
	switch {
	case t.Func != nil:
		c.call(t, outer, p)
	case t.Query != nil:
		p.input, p.needed = outer.input, outer.needed
		c.query(t.Query, p)
	case t.Array != nil:
		forks, filters := c.forks, c.filters
		c.query(t.Array.Query, p)
		c.forks, c.filters = forks, filters
	case t.Object != nil:
		c.object(t.Object, p)
	case t.Unary != nil:
		c.term(t.Unary.Term, p)
	case t.Format != "":
		c.pass(t.Format)
		c.format(len(c.tokens)-1, t.Format[1:])
	default:
		c.control(t, p)
	}
	c.pass(t.Number)
	c.quoted(t.Str, p)
	c.suffixes(t, p)
}

func (c *checker) control(t *gojq.Term, p place) {
	switch {
	case t.If != nil:
		c.query(t.If.Cond, p)
		c.query(t.If.Then, p)
		for _, elif := range t.If.Elif {
			c.query(elif.Cond, p)
			c.query(elif.Then, p)
		}
		c.query(t.If.Else, p)
	case t.Try != nil:
		body := p
		body.tries++
		c.query(t.Try.Body, body)
		c.query(t.Try.Catch, p)
	case t.Reduce != nil:
		r := t.Reduce
		c.loop("reduce", gojq.Foreach{Query: r.Query, Patterns: r.Patterns, Start: r.Start, Update: r.Update}, p)
	case t.Foreach != nil:
		c.loop("foreach", *t.Foreach, p)
	case t.Label != nil:
		c.query(t.Label.Body, p.with("label "+t.Label.Ident, 0))
	case t.Break != "":
		if label := p.find("label " + t.Break); label != nil && label.tries < p.tries {
			c.note(len(c.tokens), "break", "lets `try` and `?` catch a `break`; move the `break` out of them")
		}
		c.pass(t.Break)
	}
}

func (c *checker) quoted(s *gojq.String, p place) {
	if s != nil {
		c.pass(s.Str)
		for _, q := range s.Queries {
			c.query(q, p)
		}
	}
}
