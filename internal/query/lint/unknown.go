package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/itchyny/gojq"

	"github.com/agent-classifier/agent-classifier/internal/inventory"
)

// maxStrays bounds the searches for a near name.
const maxStrays = 32

// stray is a read of a field that $host does not have, or that neither the inventory's schema nor any Agent has.
type stray struct {
	parent inventory.Path
	name   string
	at     int
	// written is the whole chain that the query reads, such as .status.inventory.cpu.
	written inventory.Path
	// expected is set if the query allows for the field's absence. Only a misspelling is then refused.
	expected bool
	// alternative is set if the query offers another field in its place, as in .byID // .byId.
	alternative bool
}

func (l *linter) strayed(parent inventory.Path, name string, at int) value {
	s := &stray{parent: parent, name: name, at: at, written: parent.Field(name)}
	if l.assigning == 0 && (l.trying == 0 || ofHost(parent)) && len(l.strays) < maxStrays {
		l.strays = append(l.strays, s)
	}
	return value{stray: s, path: s.written}
}

func (s *stray) extend(from, to inventory.Path) value {
	if s.written == from {
		s.written = to
	}
	return value{stray: s, path: to}
}

// optional notes a ? after v, whose last step was index.
func (l *linter) optional(v value, index *gojq.Index) {
	if name, ok := fieldName(index); ok && v.stray != nil {
		l.meant[name] = true
	}
	l.probe(v)
}

// probe notes that the query checks whether v is there.
func (l *linter) probe(v value) {
	if v.stray != nil {
		v.stray.expected = true
	}
}

// fallBack notes left // right.
func (l *linter) fallBack(left, right value) {
	l.probe(left)
	l.probe(right)
	if left.stray != nil && right.traced {
		left.stray.alternative = true
	}
	if right.stray != nil && left.traced {
		right.stray.alternative = true
	}
}

func (l *linter) unknownFields() []Finding {
	var findings []Finding
	for _, s := range l.strays {
		var message string
		switch {
		case l.found[token{s.name, s.at}]:
		case ofHost(s.parent): // It will never have the field, so nothing excuses the read.
			message = l.unknownInHost(s)
		case !l.meant[s.name] && !s.alternative:
			message = l.unknownInInventory(s)
		}
		if message != "" {
			findings = append(findings, Finding{Reason: UnknownField, Refuse: true, Message: message, Offset: s.at})
		}
	}
	return findings
}

// unknownInInventory words the read of a field that no inventory has. It is silent if the query allows for that, and made no slip.
func (l *linter) unknownInInventory(s *stray) string {
	lacks, wrong := l.target.lacks, s.parent.Field(s.name)
	if advice, ok := l.target.instead[wrong]; ok {
		return lacks + short(wrong) + "; " + advice
	}
	for _, prefix := range l.target.places {
		if rest, ok := strings.CutPrefix(string(s.written), prefix); ok && (rest == "" || rest[0] == '.') {
			return lacks + short(s.written) + "; the nearest is " + short(inventory.Path(cmp.Or(rest, ".")))
		}
	}
	known := slices.DeleteFunc(slices.AppendSeq(slices.Collect(l.schema.Paths()), l.inScope().Paths()), l.neverKnows)
	right, sure := nearest(s, fieldsAmong(known))
	twin, surelyTwin := l.inHost(s)
	if !sure && !surelyTwin && l.expects(s) {
		return ""
	}
	message := lacks + short(wrong)
	if right != inventory.Root && (twin == inventory.Root || parentOf(right) == s.parent) {
		message += "; the nearest is " + short(right)
	}
	if twin != inventory.Root {
		message += "; a cluster-wide rule can read " + short(twin)
	} else if right == inventory.Root {
		// After a slip, a ? would silence the check and keep the wrong label.
		message += fmt.Sprintf(" (if you do mean it, write %s?)", short(inventory.Root.Field(s.name)))
	}
	return message
}

// expects reports whether any read of s's field allows for its absence.
func (l *linter) expects(s *stray) bool {
	return slices.ContainsFunc(l.strays, func(other *stray) bool {
		return other.expected && other.parent == s.parent && other.name == s.name
	})
}
