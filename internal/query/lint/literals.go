package lint

import (
	"fmt"
	"net/netip"
	"strconv"
	"strings"

	"github.com/itchyny/gojq"

	"github.com/agent-classifier/agent-classifier/internal/inventory"
	"github.com/agent-classifier/agent-classifier/internal/query"
)

// literal is a string that the query spells out, and its offset.
type literal struct {
	text string
	at   int
}

func (t literal) String() string { return short(inventory.Path(strconv.QuoteToASCII(t.text))) }

// misfit is a literal that the field at path, with which it is compared, can never match.
type misfit struct {
	literal
	path inventory.Path
}

// relation is what a test asks of a field's value and a literal.
type relation uint8

const (
	equals relation = iota
	contains
	inside
)

func (r relation) holds(value, text string) bool {
	return value == text || r == contains && strings.Contains(value, text) || r == inside && strings.Contains(text, value)
}

// checkLiterals notes the literals of other that field never matches.
func (l *linter) checkLiterals(field, other value, r relation) {
	path := field.defaulted
	if field.traced {
		path = field.path
	}
	words := vocabularyOf(path)
	l.fuel -= len(other.literals)
	for _, t := range other.literals {
		if words.allows(t.text, r) || field.defaulted != inventory.Root && r.holds(field.literal, t.text) {
			l.fits[t.at] = true
		} else if len(l.misfits) < maxStrays {
			l.misfits = append(l.misfits, misfit{t, path})
		}
	}
}

func (l *linter) checkEqual(a, b value) {
	l.checkLiterals(a, b, equals)
	l.checkLiterals(b, a, equals)
}

// search walks the builtins that look for one value in another.
func (l *linter) search(f *gojq.Func, in value, s *scope) (value, bool) {
	arg := func(i int) value { return l.query(f.Args[i], in, s) }
	passed := value{typ: inventory.Boolean, ifTrue: in.whenTrue()}
	switch (signature{f.Name, len(f.Args)}) {
	case signature{"IN", 1}:
		l.checkEqual(in, arg(0))
	case signature{"IN", 2}:
		l.checkEqual(arg(0), arg(1))
	case signature{"contains", 1}:
		l.checkContains(l.members(in), l.members(arg(0)))
	case signature{"inside", 1}:
		l.checkContains(l.members(arg(0)), l.members(in))
	case signature{"startswith", 1}, signature{"endswith", 1}:
		l.checkContains(in, arg(0))
	case signature{"index", 1}, signature{"rindex", 1}:
		if sought := arg(0); in.typ == inventory.Array {
			l.checkEqual(l.members(in), l.members(sought))
		}
		return value{typ: inventory.Number}, true
	case signature{query.InCIDR, 1}:
		l.checkCIDRs(arg(0))
	default:
		return value{}, false
	}
	return passed, true
}

// checkContains allows for contains, which finds a string inside a longer one, even in arrays.
func (l *linter) checkContains(whole, part value) {
	l.checkLiterals(whole, part, contains)
	l.checkLiterals(part, whole, inside)
}

// members returns the elements of an array, and any other value as it is.
func (l *linter) members(v value) value {
	if v.typ == inventory.Array {
		return l.elements(v)
	}
	return v
}

func (l *linter) checkCIDRs(v value) {
	l.fuel -= len(v.literals)
	for _, t := range v.literals {
		if _, err := netip.ParsePrefix(t.text); err != nil {
			l.fuel -= 10
			l.refusals = append(l.refusals, Finding{
				Reason: InvalidQuery, Refuse: true, Offset: t.at,
				Message: fmt.Sprintf(`incidr needs a subnet such as "10.1.0.0/16" or "2001:db8::/32", and %s is not one`, t),
			})
		}
	}
}

// unknownValues leaves out a literal that fits somewhere else, since a function may serve several fields.
func (l *linter) unknownValues() (refusals, warnings []Finding) {
	for _, m := range l.misfits {
		// A comparison of the inventory with "" is an idle test for a value, not a misspelling.
		if l.fits[m.at] || m.text == "" && !ofHost(m.path) {
			continue
		}
		right, advice := vocabularyOf(m.path).advise(m.text)
		finding := Finding{Reason: UnknownValue, Refuse: ofHost(m.path), Offset: m.at, Message: fmt.Sprintf("%s is never %s; %s", short(m.path), m.literal, advice)}
		if finding.Refuse {
			refusals = append(refusals, finding)
		} else if right == "" || !l.meant[right] { // A query that has both spellings works.
			warnings = append(warnings, finding)
		}
	}
	return refusals, warnings
}
