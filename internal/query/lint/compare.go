package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/itchyny/gojq"

	"github.com/agent-classifier/agent-classifier/internal/inventory"
)

// doubt is a warning. One that is about a null at path is dropped if the query checks for that.
type doubt struct {
	Finding
	path    inventory.Path
	vacuous bool
}

func (l *linter) warn(reason string, at int, message string) {
	l.warnOfNull(reason, value{at: at}, inventory.Root, message)
}

func (l *linter) warnOfNull(reason string, v value, path inventory.Path, message string) {
	l.fuel -= 10
	l.doubts = append(l.doubts, doubt{Finding: Finding{Reason: reason, Message: message, Offset: v.at}, path: path})
	l.excuse(len(l.doubts)-1, v.guards)
}

// excuse drops the doubts, from the index mark on, that one of the guards settles.
func (l *linter) excuse(mark int, guards []inventory.Path) {
	if l.fuel -= (len(l.doubts) - mark) * len(guards); l.fuel < 0 || len(guards) == 0 {
		return
	}
	kept := slices.DeleteFunc(l.doubts[mark:], func(d doubt) bool { return slices.ContainsFunc(guards, d.settledBy) })
	l.doubts = l.doubts[:mark+len(kept)]
}

func (d doubt) settledBy(guard inventory.Path) bool {
	if d.path == inventory.Root || guard == inventory.Root {
		return false
	}
	// A test of one field of an element may be what keeps out the elements that lack another.
	holder := guard.Holder()
	related := within(guard, d.path) || holder == d.path.Holder() && (guard.InArray() || !ofHost(guard) && within(d.path, guard))
	return guard == d.path || d.Reason == MissingField && related
}

func within(inner, outer inventory.Path) bool {
	rest, ok := strings.CutPrefix(string(inner), string(outer))
	return ok && (strings.HasPrefix(rest, ".") || strings.HasPrefix(rest, "["))
}

func (l *linter) warnings() []Finding {
	findings := make([]Finding, len(l.doubts))
	for i, d := range l.doubts {
		findings[i] = d.Finding
	}
	return findings
}

func (l *linter) compare(op gojq.Operator, left, right value) value {
	l.checkTypes(left, right)
	l.checkTypes(right, left)
	var result value
	switch op {
	case gojq.OpLt, gojq.OpLe:
		result = l.less(left, right)
	case gojq.OpGt, gojq.OpGe:
		result = l.less(right, left)
	default:
		l.checkEqual(left, right)
		if !left.traced && left.stray == nil {
			left, right = right, left
		}
		result = l.equal(left, right)
		if op == gojq.OpNe {
			result.ifTrue, result.ifFalse = result.ifFalse, result.ifTrue
		}
	}
	for _, side := range []value{left, right} {
		if side.describes != inventory.Root {
			checked := []inventory.Path{side.describes}
			result.ifTrue, result.ifFalse = checked, checked
			if side.typ == inventory.String {
				result.describes = side.describes
			}
		}
	}
	if left.constant {
		return l.againstConstant(mirrored[op], right, left, result)
	}
	return l.againstConstant(op, left, right, result)
}

func (l *linter) checkTypes(a, b value) {
	switch {
	case a.typ == inventory.Number && b.typ == inventory.String:
		l.numberAndString(a, b)
	case a.typ == inventory.String && b.typ == inventory.Number:
	case a.traced && ofHost(a.path) && b.constant && b.typ != null && a.typ != b.typ:
		l.warn(TypeMismatch, a.at, fmt.Sprintf("%s is of type %s, so it never equals a value of type %s, and their order is fixed", short(a.path), a.typ, b.typ))
	}
}

func (l *linter) numberAndString(number, text value) {
	const effect = "; in jq they are never equal, and every number is less than every string: "
	switch {
	case number.traced:
		l.warn(TypeMismatch, number.at, short(number.path)+" is a number, compared with a string"+effect+"write a plain number, with no quotes or unit")
	case text.traced:
		l.warn(TypeMismatch, text.at, short(text.path)+" is a string, compared with a number"+effect+"quote the number, or use tonumber")
	default:
		l.warn(TypeMismatch, number.at, "a number is compared with a string"+effect+"use tonumber or tostring")
	}
}

// less checks lower < upper.
func (l *linter) less(lower, upper value) value {
	if lower.traced && upper.typ != null {
		l.checkPresent(lower)
	}
	return value{typ: inventory.Boolean, ifTrue: upper.whenTrue()}
}

// checkPresent warns if v, which is on the lower side of a comparison, is null on an Agent in scope.
func (l *linter) checkPresent(v value) {
	path := cmp.Or(v.pickedFrom, v.path)
	lacks, state, cure := l.inScope().Lacks(path), "missing", "%s != null"
	switch {
	case ofHost(path) && v.pickedFrom != inventory.Root: // The inventory leaves out an empty array, but $host does not.
		lacks, state, cure = l.inScope().LacksElements(path), "empty or null", "(%s | length) > 0"
	case ofHost(path):
		state = "null"
	}
	if lacks && !l.neverKnows(path) {
		l.warnOfNull(MissingField, v, path, fmt.Sprintf(
			"%s is %s on some %ss, and null is less than every number, so they pass this comparison: add \"%s and\"",
			short(path), state, l.target.kind, fmt.Sprintf(cure, short(asWritten(path)))))
	}
}

// equal checks field == other.
func (l *linter) equal(field, other value) value {
	switch {
	case other.typ == null:
		l.probe(field)
		return value{typ: inventory.Boolean, ifFalse: field.whenTrue()}
	case !field.traced || ofHost(field.path) || field.typ != other.typ || !other.isZero() || field.path == field.path.Holder():
		return value{typ: inventory.Boolean, ifTrue: field.whenTrue()}
	}
	zero := zeroOf[field.typ]
	cure := cmp.Or(l.target.instead[field.path], fmt.Sprintf("compare (%s // %s) instead", short(asWritten(field.path)), zero))
	l.warnOfNull(OmittedValue, field, field.path, fmt.Sprintf("%[1]s is left out when it is %[2]s, so it never equals %[2]s: %[3]s", short(field.path), zero, cure))
	return boolean
}

var zeroOf = map[inventory.Type]string{inventory.Boolean: "false", inventory.Number: "0"}

func (v value) isZero() bool {
	if v.constant && v.typ == inventory.Number {
		number, err := strconv.ParseFloat(v.literal, 64)
		return err == nil && number == 0
	}
	return v.constant && v.typ == inventory.Boolean && v.literal == "false"
}

// asWritten returns the part of a path that a query writes inside select or any.
func asWritten(path inventory.Path) inventory.Path {
	if path.InArray() {
		return cmp.Or(path[len(path.Holder()):], ".")
	}
	return path
}

func (l *linter) requireBoolean(result value) {
	format, wrong := map[inventory.Type]string{
		inventory.Number: `a number, %s: compare it, as in "> 0" or "!= null"`,
		inventory.String: "a string, %s: compare it with == or test(...)",
		inventory.Array:  `an array, %s: add "| any" or "| length > 0"`,
		inventory.Object: "an object, %s: write the condition without select, or inside any(...)",
	}[result.typ]
	if wrong {
		l.warn(NotBoolean, 0, "the query gives "+fmt.Sprintf(format, "not true or false, so it matches no "+l.target.kind))
	}
}
