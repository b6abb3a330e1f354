package lint

import (
	"slices"

	"github.com/agent-classifier/agent-classifier/internal/inventory"
)

const (
	// null is the type of the literal; a value of any other type may be null too.
	null inventory.Type = "null"
	// never is the type of an expression with no output, such as empty or error.
	never inventory.Type = "never"
)

// value is what is certain about every output of an expression. The zero value says nothing.
type value struct {
	typ inventory.Type
	// literal is the text of a constant, if constant is set.
	literal  string
	constant bool
	// literals are the strings, among the outputs, that the query spells out.
	literals []literal
	// defaulted is the string field that this is, unless that is null and this is the text in literal.
	defaulted inventory.Path

	// traced is set if this is the value of the inventory or of $host at path, which the query names at offset at.
	traced bool
	path   inventory.Path
	at     int
	// stray is set, in place of traced, if this is read from a field that does not exist.
	stray *stray
	// pickedFrom is the array of the inventory from which one element was taken on the way here.
	pickedFrom inventory.Path
	// element describes the elements of an array that the query built.
	element *value
	// describes is the field of which this is the type or the length.
	describes inventory.Path
	// Where these lists of $host are null, there is no output, or the output is [], 0 or false.
	noneWithout, zeroWithout *value
	// hasDefault is set on "list // []", which says what null is to mean.
	hasDefault bool

	// The fields that the query has checked for null: on the way here, if this is true, if it is false.
	guards, ifTrue, ifFalse []inventory.Path
}

var boolean = value{typ: inventory.Boolean}

func arrayOf(element value) value {
	return value{typ: inventory.Array, element: new(element.one()), zeroWithout: element.noneWithout}
}

func constant(typ inventory.Type, text string) value {
	return value{typ: typ, literal: text, constant: true}
}

// either describes a value that is a or b.
func either(a, b value) value {
	switch {
	case a.typ == never:
		return b
	case b.typ == never:
		return a
	case a.typ == b.typ || b.typ == null:
		return value{typ: a.typ}
	case a.typ == null:
		return value{typ: b.typ}
	}
	return value{}
}

// orElse describes a // b.
func orElse(a, b value) value {
	switch {
	case b.typ == never:
		return a.guarded(a.path)
	case b.constant && (b.literal == "[]" && a.typ == inventory.Array || b.literal == "{}" && a.typ == inventory.Object):
		a.hasDefault = true
		return a
	case a.traced && b.constant && b.typ == inventory.String && a.typ == b.typ:
		return value{typ: a.typ, defaulted: a.path, literal: b.literal}
	}
	return either(a, b)
}

// guarded returns v, known not to be null at these paths.
func (v value) guarded(paths ...inventory.Path) value {
	v.guards = union(v.guards, paths)
	return v
}

// whenTrue returns the fields that are there if v, used as a condition, holds.
func (v value) whenTrue() []inventory.Path {
	if v.traced {
		return []inventory.Path{v.path}
	}
	return v.ifTrue
}

// testsTypeOf reports whether v is a condition on the type of a field.
func (v value) testsTypeOf(field value) bool {
	return v.describes != inventory.Root && v.describes == field.path
}

func union(a, b []inventory.Path) []inventory.Path {
	both := slices.Concat(a, b)
	slices.Sort(both)
	return slices.Compact(both)
}

func intersection(a, b []inventory.Path) []inventory.Path {
	return slices.DeleteFunc(slices.Clone(a), func(p inventory.Path) bool {
		_, shared := slices.BinarySearch(b, p)
		return !shared
	})
}

// scope is a chain of bindings, innermost first. Variables have a value, functions a body.
type scope struct {
	outer *scope
	name  string
	value value
	function
}

func (s *scope) bind(name string, v value) *scope { return &scope{outer: s, name: name, value: v} }
