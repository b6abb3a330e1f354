package lint

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/itchyny/gojq"

	"github.com/agent-classifier/agent-classifier/internal/inventory"
)

// maxStrays bounds the searches for a near name.
const maxStrays = 32

// stray is a read of a field that neither the schema nor any Agent has.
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
	if l.lenient == 0 && len(l.strays) < maxStrays {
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
		if l.meant[s.name] || l.found[address(s.name)] || s.alternative {
			continue
		}
		wrong, right, sure := l.nearest(s)
		if !sure && l.expects(s) {
			continue
		}
		message := "the inventory has no field " + short(wrong)
		if right != inventory.Root {
			message += "; the nearest is " + short(right)
		} else {
			// After a slip, a ? would silence the check and keep the wrong label.
			message += fmt.Sprintf(" (if you do mean it, write %s?)", short(inventory.Root.Field(s.name)))
		}
		findings = append(findings, Finding{Reason: UnknownField, Refuse: true, Message: message, Offset: s.at})
	}
	return findings
}

// expects reports whether any read of s's field allows for its absence.
func (l *linter) expects(s *stray) bool {
	return slices.ContainsFunc(l.strays, func(other *stray) bool {
		return other.expected && other.parent == s.parent && other.name == s.name
	})
}

// nearest returns the wrong path, the real one that is most like it or Root if none is near, and whether it is surely meant.
func (l *linter) nearest(s *stray) (wrong, right inventory.Path, sure bool) {
	known := slices.AppendSeq(slices.Collect(l.schema.Paths()), l.inScope().Paths())
	known = slices.DeleteFunc(known, func(p inventory.Path) bool { return p == p.Holder() })
	slices.SortFunc(known, func(a, b inventory.Path) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) })

	for _, prefix := range []string{".status.inventory", ".inventory"} {
		if rest, ok := strings.CutPrefix(string(s.written), prefix); ok && (rest == "" || rest[0] == '.') {
			return s.written, inventory.Path(cmp.Or(rest, ".")), true
		}
	}
	wrong = s.parent.Field(s.name)
	sibling, edits := nearestIn(s.parent, s.name, known)
	if slips := min(len(s.name)/5+1, 2); edits <= float64(slips) {
		return wrong, sibling, true
	}
	namesakes := slices.DeleteFunc(slices.Clone(known), func(p inventory.Path) bool {
		_, name := p.Split()
		return fold(name) != fold(s.name)
	})
	if i := slices.IndexFunc(namesakes, func(p inventory.Path) bool { return within(p, s.parent) }); i >= 0 {
		return wrong, namesakes[i], true // A level was left out.
	}
	if len(namesakes) > 0 {
		return wrong, namesakes[0], false
	}
	sibling, _ = nearestIn(s.parent, s.name, slices.DeleteFunc(known, func(p inventory.Path) bool {
		_, name := p.Split()
		return !alike(fold(name), fold(s.name))
	}))
	return wrong, sibling, false
}

// alike reports whether one name holds the other, has its letters in another order, or differs in a third of them at most.
func alike(a, b string) bool {
	const shortestWord = 3
	if len(a) > len(b) {
		a, b = b, a
	}
	return len(a) >= shortestWord && strings.Contains(b, a) ||
		slices.Equal(slices.Sorted(slices.Values([]byte(a))), slices.Sorted(slices.Values([]byte(b)))) ||
		3*levenshtein.ComputeDistance(a, b) <= len(b)
}

// nearestIn returns the field of parent whose name takes the fewest edits to reach from name.
func nearestIn(parent inventory.Path, name string, known []inventory.Path) (nearest inventory.Path, edits float64) {
	name, edits = fold(name), math.Inf(1)
	for _, path := range known {
		holder, candidate := path.Split()
		if holder != parent {
			continue
		}
		d := float64(levenshtein.ComputeDistance(name, fold(candidate)))
		if strings.Contains(fold(candidate), name) {
			// A shortened name wins ties, and beats unrelated names: .gpu is .gpus, and .size is .sizeBytes.
			d = min(d, 3) - 0.5
		}
		if d < edits {
			nearest, edits = path, d
		}
	}
	return nearest, edits
}

// fold makes the REST API's spelling of a name, physical_bytes, equal to the Agent's.
func fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// short cuts a path, which is ASCII, to fit a message.
func short(p inventory.Path) string {
	const limit = 64
	if len(p) > limit {
		return string(p[:limit-3]) + "..."
	}
	return string(p)
}
