package dialect

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/itchyny/gojq"
)

var (
	// oftenMissing has the strings that ordinary hosts lack, virtual ones above all.
	oftenMissing = strings.Fields(`model vendor serial wwn hctl byID byPath smart product biosDevName clientID
		pxeInterface serialNumber productName manufacturer modelName`)
	takeNull   = strings.Fields("IN length not index rindex tostring type")
	generators = strings.Fields("range/1 range/2 range/3 limit/2 scan/1 scan/2 splits/1 splits/2 paths/0 paths/1 recurse/0 recurse/1")
	sieves     = strings.Fields("select/1 empty/0 values/0 numbers/0 strings/0 scan/1 scan/2 match/1 match/2 capture/1 capture/2")

	fraction   = regexp.MustCompile(`^\d*\.\d*[1-9]\d*$`)
	regexFlags = regexp.MustCompile(`\(\?[imsU-]+([:)])`)
)

// call is one use of a builtin.
type call struct {
	place
	code    string
	args    []*gojq.Query
	forks   []bool // for each argument, whether it may give several values
	indexed bool   // an element of its result is taken
	filters bool   // an argument may give none
}

func (c *checker) call(t *gojq.Term, outer, inner place) {
	f, token, forks, filters := t.Func, len(c.tokens), c.forks, c.filters
	c.pass(f.Name)
	if variable := outer.find(f.Name); variable != nil && f.Name[0] == '$' {
		variable.reread = variable.reread || c.forks > variable.forks || outer.def != variable.def
	}
	k := call{place: outer, code: c.code, args: f.Args, indexed: len(t.SuffixList) == 1 && t.SuffixList[0].Index != nil}
	k.tries = inner.tries
	for _, arg := range f.Args {
		c.query(arg, inner)
		k.forks, c.forks = append(k.forks, c.forks > forks), forks
	}
	k.filters = c.filters > filters
	if id := signature(f.Name, len(f.Args)); outer.find(id) == nil {
		c.builtin(token, id, k)
	}
}

func (c *checker) builtin(token int, id string, k call) {
	switch {
	case added[id] != "":
		c.failsThere = true
		c.note(token, "", "has no "+id+"; write "+added[id])
	case removed[id] != "":
		c.note(token, "", "has "+id+", and we do not; write "+removed[id])
	case id == "format/1":
		c.format(token, literal(k.args[0]))
	case slices.Contains(generators, id):
		c.forks++
	}
	if slices.Contains(sieves, id) {
		c.filters++
	}
	for _, change := range changed {
		if strings.Contains(" "+change.signatures+" ", " "+id+" ") && change.when(k) {
			c.note(token, "", change.does)
		}
	}
}

func (c *checker) format(token int, format string) {
	if does := formats[format]; does != "" {
		c.note(token, "", does)
	}
}

func always(call) bool { return true }

// alone gives the term that is all of a query, or else an empty one.
func alone(q *gojq.Query) *gojq.Term {
	if q = bare(q); q != nil && q.Term != nil && q.Term.SuffixList == nil {
		return q.Term
	}
	return &gojq.Term{}
}

func (k call) first() *gojq.Term { return alone(k.args[0]) }

// literal gives a query that is a plain string, and "?" for any other: no format, flag or regex.
func literal(q *gojq.Query) string {
	if t := alone(q); t.Type == gojq.TermTypeString && t.Str.Queries == nil {
		return t.Str.Str
	}
	return "?"
}

func (k call) global() bool { return strings.Contains(literal(k.args[len(k.args)-1]), "g") }
func (k call) erases() bool { return literal(k.args[1]) == "" }

func (k call) trimsNull() bool { return !k.needed && k.mayLack(k.input) }

// splitsEmpty is true for the like of `.model // "" | split(" ")[0] | test(...)`.
func (k call) splitsEmpty() bool {
	in := bare(k.input)
	return k.indexed && k.needed && in != nil && in.Op == gojq.OpAlt && literal(in.Right) == "" && k.mayLack(in.Left)
}

// mayLack reports whether a query ends in a field that hosts often lack. Any sign of a guard counts as one.
func (k call) mayLack(q *gojq.Query) bool {
	if q == nil || q.Term == nil || k.tries > 0 {
		return false
	}
	x := q.Term.Index
	for _, s := range q.Term.SuffixList {
		if !s.Optional {
			x = s.Index
		}
	}
	return x != nil && slices.Contains(oftenMissing, x.Name) && strings.Count(k.code, "."+x.Name) == 1 && !strings.Contains(k.code, "has(")
}

func rejectsNull(q *gojq.Query) bool {
	for q.Left != nil {
		q = q.Left
	}
	return q.Term.Func != nil && !slices.Contains(takeNull, q.Term.Func.Name)
}

func (k call) shortTime() bool {
	list := alone(k.input).Array
	if list == nil || list.Query == nil {
		return false
	}
	q, length := list.Query, 1
	for ; q.Op == gojq.OpComma; q = q.Left {
		length++
	}
	return 1 < length && length < 8
}

func (k call) matchesEmpty() bool {
	// Folding case makes wide classes slow to parse, and has no bearing here.
	re, err := syntax.Parse(regexFlags.ReplaceAllString(literal(k.args[0]), "(?s$1"), syntax.Perl)
	return err == nil && nullable(re)
}

// nullable reports whether a regex can match nothing, past the start of a text.
func nullable(re *syntax.Regexp) bool {
	switch re.Op {
	case syntax.OpEmptyMatch, syntax.OpStar, syntax.OpQuest, syntax.OpEndText:
		return true
	case syntax.OpRepeat:
		return re.Min == 0 || nullable(re.Sub[0])
	case syntax.OpAlternate:
		return slices.ContainsFunc(re.Sub, nullable)
	default:
		return len(re.Sub) > 0 && !slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return !nullable(sub) })
	}
}
