package lint

import (
	"cmp"
	"strings"

	"github.com/itchyny/gojq"

	"github.com/agent-classifier/agent-classifier/internal/inventory"
)

// plain gives the result type of the builtins whose arguments, if any, get the builtin's own input.
var plain = byName(map[inventory.Type]string{
	inventory.Boolean: "test in isnan isinfinite isnormal toboolean",
	inventory.Number: "utf8bytelength tonumber floor ceil round trunc sqrt pow log log2 log10 fabs " +
		"range mktime fromdate fromdateiso8601",
	inventory.String: "tostring tojson join ascii_downcase ascii_upcase trim ltrim rtrim implode splits todate strftime",
	inventory.Array:  "keys to_entries split explode indices flatten",
	inventory.Object: "match capture",
	never:            "empty error halt halt_error",
	"":               "ltrimstr rtrimstr trimstr scan getpath add",
})

func byName(names map[inventory.Type]string) map[string]inventory.Type {
	types := map[string]inventory.Type{}
	for typ, list := range names {
		for name := range strings.FieldsSeq(list) {
			types[name] = typ
		}
	}
	return types
}

func (l *linter) builtin(f *gojq.Func, in value, s *scope) value {
	if v, known := l.filter(f, in, s); known {
		return v
	}
	if v, known := l.search(f, in, s); known {
		return v
	}
	typ, isPlain := plain[f.Name]
	if !isPlain {
		in = value{}
	}
	for _, arg := range f.Args {
		l.query(arg, in, s)
	}
	if typ == inventory.Boolean {
		// Passing such a test says something of the input, as passing a comparison does.
		return value{typ: typ, ifTrue: in.whenTrue()}
	}
	return value{typ: typ}
}

// filter walks the builtins that pass on their input or say something about it.
func (l *linter) filter(f *gojq.Func, in value, s *scope) (value, bool) {
	arg := func(i int, in value) value { return l.query(f.Args[i], in, s) }
	switch (signature{f.Name, len(f.Args)}) {
	case signature{"select", 1}:
		return selected(in, arg(0, in)), true
	case signature{"values", 0}, signature{"numbers", 0}, signature{"strings", 0}, signature{"booleans", 0}:
		l.probe(in)
		return value{}, true
	case signature{"not", 0}:
		opposite := value{typ: inventory.Boolean, ifTrue: in.ifFalse, ifFalse: in.whenTrue()}
		if in.typ != inventory.Boolean {
			return opposite, true
		}
		return l.vacuous(cmp.Or(in.zeroWithout, in.fact(inventory.Boolean)), opposite), true
	case signature{"has", 1}:
		return l.has(in, arg(0, in)), true
	case signature{"type", 0}:
		l.probe(in)
		return value{typ: inventory.String, describes: in.path}, true
	case signature{"length", 0}:
		return value{typ: inventory.Number, describes: in.path, at: in.at, zeroWithout: counted(in)}, true
	case signature{"now", 0}:
		l.warn(ReadsClock, l.offset(f.Name), "now is read only when the inventory or the query changes, so the label will not follow the clock")
		return value{typ: inventory.Number}, true
	}
	return l.collection(f, in, s)
}

// collection walks the builtins that work on the elements of an array or a stream.
func (l *linter) collection(f *gojq.Func, in value, s *scope) (value, bool) {
	arg := func(i int, in value) value { return l.query(f.Args[i], in, s) }
	switch (signature{f.Name, len(f.Args)}) {
	case signature{"any", 0}, signature{"all", 0}:
		return l.quantified(f.Name, in.zeroWithout), true
	case signature{"any", 1}, signature{"all", 1}:
		arg(0, l.elements(in))
		return l.quantified(f.Name, in.zeroWithout), true
	case signature{"any", 2}, signature{"all", 2}:
		each := arg(0, in)
		arg(1, each.one())
		return l.quantified(f.Name, each.noneWithout), true
	case signature{"isempty", 1}:
		return l.vacuous(arg(0, in).noneWithout, value{typ: inventory.Boolean, ifTrue: in.whenTrue()}), true
	case signature{"map", 1}:
		mapped := arrayOf(arg(0, l.elements(in)))
		mapped.zeroWithout = in.zeroWithout
		return mapped, true
	case signature{"sort", 0}, signature{"unique", 0}, signature{"reverse", 0}:
		return l.rearranged(in), true
	case signature{"sort_by", 1}, signature{"unique_by", 1}:
		arg(0, l.elements(in))
		return l.rearranged(in), true
	case signature{"group_by", 1}:
		arg(0, l.elements(in))
		return arrayOf(l.rearranged(in)), true
	case signature{"first", 0}, signature{"last", 0}, signature{"min", 0}, signature{"max", 0}:
		return l.pick(in), true
	case signature{"min_by", 1}, signature{"max_by", 1}:
		arg(0, l.elements(in))
		return l.pick(in), true
	case signature{"first", 1}, signature{"last", 1}:
		return narrowed(arg(0, in)), true
	case signature{"limit", 2}, signature{"nth", 2}:
		arg(0, in)
		return narrowed(arg(1, in)), true
	}
	return value{}, false
}

type signature struct {
	name  string
	arity int
}

func selected(in, condition value) value {
	if condition.testsTypeOf(in) {
		return value{} // Only some types get through.
	}
	return narrowed(in).guarded(condition.whenTrue()...)
}

func (l *linter) has(in, key value) value {
	if !in.traced || !key.constant {
		return boolean
	}
	if ofHost(in.path) {
		if in.typ == inventory.Object && key.typ == inventory.String {
			l.field(in, key.literal)
		}
		return boolean // $host has its fields even where they are null.
	}
	return value{typ: inventory.Boolean, ifTrue: []inventory.Path{in.path.Field(key.literal)}}
}
