package lint

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/agent-classifier/agent-classifier/internal/inventory"
)

// fieldsAmong keeps the paths that end in a name, and puts the shortest first.
func fieldsAmong(paths []inventory.Path) []inventory.Path {
	paths = slices.DeleteFunc(paths, func(p inventory.Path) bool { return p == p.Holder() })
	slices.SortFunc(paths, func(a, b inventory.Path) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) })
	return paths
}

// nearest returns the known field that is most like s, or Root if none is near, and whether it is surely meant.
func nearest(s *stray, known []inventory.Path) (right inventory.Path, sure bool) {
	sibling, edits := nearestIn(s.parent, s.name, known)
	if slips := min(len(s.name)/5+1, 2); edits <= float64(slips) {
		return sibling, true
	}
	namesakes := slices.DeleteFunc(slices.Clone(known), func(p inventory.Path) bool { return fold(nameOf(p)) != fold(s.name) })
	if i := slices.IndexFunc(namesakes, func(p inventory.Path) bool { return within(p, s.parent) }); i >= 0 {
		return namesakes[i], true // A level was left out.
	}
	if len(namesakes) > 0 {
		return namesakes[0], false
	}
	sibling, _ = nearestIn(s.parent, s.name, slices.DeleteFunc(known, func(p inventory.Path) bool { return !alike(fold(nameOf(p)), fold(s.name)) }))
	return sibling, false
}

func parentOf(p inventory.Path) inventory.Path {
	parent, _ := p.Split()
	return parent
}

func nameOf(p inventory.Path) string {
	_, name := p.Split()
	return name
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
