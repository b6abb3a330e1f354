package lint

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/itchyny/gojq"

	"github.com/agent-classifier/agent-classifier/internal/inventory"
)

// A negative test, such as !=, not or "has no element that", is vacuous where a fact of $host is null: it holds for lack of knowledge.

// vacuous describes a test that holds where fact is null, and warns if it is null on a host in scope.
// It then guards nothing, or an "or" around it would take it for a test for null.
func (l *linter) vacuous(fact *value, test value) value {
	if fact == nil || !l.inScope().Lacks(fact.path) || l.neverKnows(fact.path) {
		return test
	}
	mark := len(l.doubts)
	l.warnOfNull(MissingField, *fact, fact.path, fmt.Sprintf(
		`%s is null (not known) on some %ss, and they pass this test: write "%s != null and (...)" around it`,
		short(fact.path), l.target.kind, short(asWritten(fact.path))))
	if len(l.doubts) > mark {
		l.doubts[mark].vacuous = true
	}
	return boolean
}

// acquit drops the doubts about vacuous tests, between two indexes, where it turns out that to pass is not to match.
func (l *linter) acquit(from, to int) {
	l.fuel -= len(l.doubts) - from
	kept := slices.DeleteFunc(l.doubts[from:to], func(d doubt) bool { return d.vacuous })
	l.doubts = slices.Delete(l.doubts, from+len(kept), to)
}

// fact returns v if it is a field of $host with this type, as it was given.
func (v value) fact(typ inventory.Type) *value {
	if !v.traced || !ofHost(v.path) || v.typ != typ || v.hasDefault {
		return nil
	}
	return &v
}

// one returns v as the input of a later step, which runs only if there is an output.
func (v value) one() value {
	v.noneWithout = nil
	return v
}

// quantified describes any or all, which get no element where list is null. list may be nil.
func (l *linter) quantified(name string, list *value) value {
	if list == nil || name == "all" {
		return l.vacuous(list, boolean)
	}
	return value{typ: inventory.Boolean, zeroWithout: list, ifTrue: []inventory.Path{list.path}}
}

// counted returns the list whose absence makes the length of v 0. A plain [list[]?] is a way to ask for just that.
func counted(v value) *value {
	list := v.zeroWithout
	if list == nil {
		return v.fact(inventory.Array)
	}
	if v.element == nil || v.element.path == list.path.Elements() && len(v.element.guards) == len(list.guards) {
		return nil
	}
	return list
}

// againstConstant adds to the result of "side op other" what happens where a fact is null.
func (l *linter) againstConstant(op gojq.Operator, side, other, result value) value {
	switch {
	case !other.constant || side.typ != other.typ || other.typ == inventory.Boolean: // "!= true" is a way to include null.
		return result
	case side.zeroWithout != nil && side.typ == inventory.Number:
		if zeroPasses(op, other.literal) {
			return l.vacuous(side.zeroWithout, result)
		}
		result.ifTrue = union(result.ifTrue, []inventory.Path{side.zeroWithout.path})
	case op == gojq.OpNe:
		return l.vacuous(side.fact(other.typ), result)
	}
	return result
}

var mirrored = map[gojq.Operator]gojq.Operator{
	gojq.OpEq: gojq.OpEq, gojq.OpNe: gojq.OpNe, gojq.OpLt: gojq.OpGt, gojq.OpLe: gojq.OpGe, gojq.OpGt: gojq.OpLt, gojq.OpGe: gojq.OpLe,
}

// zeroPasses reports whether "0 op number" holds. A literal has no sign.
func zeroPasses(op gojq.Operator, number string) bool {
	if n, _ := strconv.ParseFloat(number, 64); n == 0 {
		return op == gojq.OpEq || op == gojq.OpLe || op == gojq.OpGe
	}
	return op == gojq.OpNe || op == gojq.OpLt || op == gojq.OpLe
}

func isNot(q *gojq.Query) bool {
	return q.Term != nil && q.Term.Func != nil && q.Term.Func.Name == "not"
}

func (v value) isNoMatch() bool {
	return v.typ == null || v.typ == never || v.typ == inventory.Boolean && v.isZero()
}
