package groups

import (
	"cmp"
	"maps"
	"slices"
)

// stock is how many there are of each part.
type stock[P comparable] map[P]int

func (s stock[P]) total() (n int) {
	for _, count := range s {
		n += count
	}
	return n
}

// beyond counts the parts that another stock lacks.
func (s stock[P]) beyond(other stock[P]) (n int) {
	for part, count := range s {
		n += max(0, count-other[part])
	}
	return n
}

// within reports whether another stock has just as many of each of this one's parts.
func (s stock[P]) within(other stock[P]) bool {
	for part, count := range s {
		if other[part] != count {
			return false
		}
	}
	return true
}

// sortedDrives gives the classes that any of the stocks has, the largest first.
func sortedDrives(stocks ...stock[drive]) []drive {
	return sortedParts(stocks, func(a, b drive) int { return cmp.Or(cmp.Compare(b.usual, a.usual), cmp.Compare(a.kind, b.kind)) })
}

func sortedCards(stocks ...stock[card]) []card {
	return sortedParts(stocks, cmp.Compare[card])
}

func sortedParts[P comparable](stocks []stock[P], order func(a, b P) int) (parts []P) {
	for _, s := range stocks {
		parts = slices.AppendSeq(parts, maps.Keys(s))
	}
	slices.SortFunc(parts, order)
	return slices.Compact(parts)
}
