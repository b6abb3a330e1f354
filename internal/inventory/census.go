package inventory

import (
	"iter"
	"maps"
)

// A fleet with more distinct paths than this is treated as one that may have any field.
const maxSurveyed = 8 * maxPaths

// Census says how many Agents have each Shape.
type Census map[Shape]int

// Add changes the number of Agents with a shape, and forgets the shape at zero. It leaves out those with no inventory.
func (c *Census) Add(shape Shape, delta int) {
	if shape == (Shape{}) {
		return
	}
	if *c == nil {
		*c = Census{}
	}
	if (*c)[shape] += delta; (*c)[shape] == 0 {
		delete(*c, shape)
	}
}

// Survey is what a Census says about each field. It leaves out Agents with no inventory.
type Survey struct {
	fields map[Path]presence
	opaque bool
}

// presence counts the shapes that have a field at all, and those that have it in every holder.
type presence struct{ somewhere, throughout int }

// Survey merges the shapes of c, in time linear in their number.
func (c Census) Survey() Survey {
	survey := Survey{fields: map[Path]presence{}, opaque: c[opaque] > 0}
	for shape, agents := range c {
		if agents <= 0 || shape == (Shape{}) {
			continue
		}
		for path, always := range shape.fields() {
			p := survey.fields[path]
			p.somewhere++
			if always {
				p.throughout++
			}
			survey.fields[path] = p
		}
		if len(survey.fields) > maxSurveyed {
			return Survey{opaque: true}
		}
	}
	return survey
}

// MayHave is false only if it is certain that no Agent has the field.
func (s Survey) MayHave(p Path) bool { return s.opaque || s.fields[p].somewhere > 0 }

// Lacks reports whether the field is null on some Agent or, inside an array, on some element.
// An Agent with no $host lacks none of its fields, since no query that reads them runs there.
func (s Survey) Lacks(p Path) bool { return s.fields[p].throughout < s.fields[p.Holder()].somewhere }

// LacksElements reports whether the array is null or empty throughout some Agent.
func (s Survey) LacksElements(p Path) bool {
	return s.fields[p.Elements()].somewhere < s.fields[p.Holder()].somewhere
}

// Paths yields every field that some Agent has, in no order.
func (s Survey) Paths() iter.Seq[Path] { return maps.Keys(s.fields) }
