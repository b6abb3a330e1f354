package lint

import (
	"strings"

	"github.com/itchyny/gojq"

	"github.com/agent-classifier/agent-classifier/internal/inventory"
)

// maxPathLength ends the tracing of chains longer than any that an inventory has.
const maxPathLength = 256

// index walks target.name, target[key] and target[from:to]. Keys are computed from in.
func (l *linter) index(i *gojq.Index, target, in value, s *scope) value {
	if name, ok := fieldName(i); ok {
		return l.field(target, name)
	}
	l.string(i.Str, in, s)
	key := l.query(i.Start, in, s)
	l.query(i.End, in, s)
	switch {
	case i.IsSlice && target.typ == inventory.Array:
		return arrayOf(narrowed(l.elements(target)))
	case i.IsSlice:
		return value{typ: target.typ}
	case key.typ == inventory.Number:
		return l.pick(target)
	}
	return value{}
}

// fieldName returns the name in .name, ."name" and .["name"].
func fieldName(i *gojq.Index) (string, bool) {
	if i == nil || i.IsSlice {
		return "", false
	}
	str := i.Str
	if i.Start != nil && i.Start.Term != nil && i.Start.Term.Type == gojq.TermTypeString && len(i.Start.Term.SuffixList) == 0 {
		str = i.Start.Term.Str
	}
	if str != nil {
		return str.Str, str.Queries == nil
	}
	return i.Name, i.Name != ""
}

func (l *linter) field(of value, name string) value {
	l.fuel -= len(name) / 8
	if !of.traced && of.stray == nil || len(of.path)+len(name) > maxPathLength {
		return value{}
	}
	path := of.path.Field(name)
	if of.stray != nil {
		return of.stray.extend(of.path, path)
	}
	at := l.offset(name)
	if strings.HasSuffix(l.text[:at], ".") {
		at--
	}
	if _, named := l.described(path); !named && (ofHost(path) || !l.inScope().MayHave(path) && !l.anywhere().MayHave(path)) {
		return l.strayed(of.path, name, at)
	}
	l.found[token{name, at}] = true
	l.checkKnown(path, at)
	return l.trace(of, path, at)
}

// trace returns the value at path, which lies inside from.
func (l *linter) trace(from value, path inventory.Path, at int) value {
	field, _ := l.described(path)
	if field.Open {
		return value{typ: field.Type}
	}
	return value{typ: field.Type, traced: true, path: path, at: at, guards: from.guards, pickedFrom: from.pickedFrom}
}

// described says what the schema has at path. An unknown or open schema may have anything.
func (l *linter) described(path inventory.Path) (field inventory.Field, named bool) {
	if ofHost(path) {
		return inventory.HostSchema().Field(path)
	}
	if l.schema == nil {
		return inventory.Field{}, true
	}
	if root, _ := l.schema.Field(inventory.Root); root.Open {
		return inventory.Field{}, true
	}
	return l.schema.Field(path)
}

// elements returns what v[] gives.
func (l *linter) elements(v value) value {
	switch path := v.path.Elements(); {
	case v.element != nil:
		return *v.element
	case len(path) > maxPathLength:
	case v.stray != nil:
		return v.stray.extend(v.path, path)
	case v.traced && v.typ == inventory.Array:
		return l.trace(v, path, v.at)
	}
	return value{}
}

// pick returns one element of v, such as the first or the largest.
func (l *linter) pick(v value) value {
	element := l.elements(v)
	if !v.traced || !element.traced {
		return narrowed(element)
	}
	element.pickedFrom = v.path
	return element
}

func (l *linter) rearranged(v value) value {
	if v.typ != inventory.Array {
		return value{}
	}
	return arrayOf(l.elements(v))
}

// narrowed returns v after some of an array's elements were dropped, perhaps all that lack a field.
func narrowed(v value) value {
	v.literals = nil
	if v.traced && v.path.InArray() {
		return v.guarded(v.path.Holder())
	}
	return v
}
