package groups

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// size is a class of sizes that a person takes for one, such as 480 and 500 GB. The zero size is "not known".
type size struct {
	// usual is the commonest of them.
	usual float64
	// from and to enclose all of them, and none of another class.
	from, to float64
}

// gauge says how the sizes of one sort of part are classed.
type gauge struct {
	// slack is how far from a usual size another may be.
	slack func(usual float64) float64
	// widen gives rounder bounds for a class.
	widen func(s size) (from, to float64)
}

var (
	// Makers sell one class of drive as 480, 500 or 512 GB, and the next class is 9% or more away.
	diskGauge = gauge{
		slack: func(gb float64) float64 { return gb * 0.07 },
		widen: func(s size) (float64, float64) {
			return round(s.from, 2, math.Floor), round(max(s.to, s.usual*1.04), 2, math.Ceil)
		},
	}
	// $host has evened out the memory of all but virtual machines, and no module is this small.
	memoryGauge = gauge{
		slack: func(float64) float64 { return 0.45 },
		widen: func(s size) (float64, float64) { return s.from, s.to },
	}
)

// classes gives the class of each size, from how often each was seen.
func (g gauge) classes(seen map[float64]int) map[float64]size {
	delete(seen, 0)
	usuals, sizes := g.usuals(seen), slices.Sorted(maps.Keys(seen))
	usualOf := func(x float64) float64 { return nearest(usuals, x) }
	runs, classes := partition(sizes, usualOf), map[float64]size{}
	for i, run := range runs {
		s := size{usual: usualOf(run[0]), from: run[0], to: slices.Max(run)}
		from, to := g.widen(s)
		if i == 0 || from > slices.Max(runs[i-1]) {
			s.from = from
		}
		if i == len(runs)-1 || to < runs[i+1][0] {
			s.to = to
		}
		for _, x := range run {
			classes[x] = s
		}
	}
	return classes
}

// usuals gives, in order, the sizes that are not within the slack of a commoner one.
func (g gauge) usuals(seen map[float64]int) (usuals []float64) {
	for _, x := range commonestFirst(seen) {
		if usual := nearest(usuals, x); math.Abs(x-usual) > g.slack(usual) {
			i, _ := slices.BinarySearch(usuals, x)
			usuals = slices.Insert(usuals, i, x)
		}
	}
	return usuals
}

// commonestFirst breaks a tie in favour of the greater.
func commonestFirst(seen map[float64]int) []float64 {
	return slices.SortedFunc(maps.Keys(seen), func(a, b float64) int { return cmp.Or(cmp.Compare(seen[b], seen[a]), cmp.Compare(b, a)) })
}

// commonest is 0 if nothing was seen.
func commonest(seen map[float64]int) float64 { return cmp.Or(commonestFirst(seen)...) }

// nearest gives the closest of some sorted numbers, or with none one that is close to nothing.
func nearest(sorted []float64, x float64) float64 {
	switch i, _ := slices.BinarySearch(sorted, x); {
	case len(sorted) == 0:
		return -math.MaxFloat32
	case i == len(sorted) || i > 0 && x-sorted[i-1] < sorted[i]-x:
		return sorted[i-1]
	default:
		return sorted[i]
	}
}

// round gives a whole number with at most so many significant digits.
func round(x float64, digits int, direction func(float64) float64) float64 {
	unit := 1.0
	for x/unit >= math.Pow10(digits) {
		unit *= 10
	}
	return direction(x/unit) * unit
}
