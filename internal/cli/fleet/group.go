package fleet

import (
	"cmp"
	"maps"
	"slices"
)

// Group is the Agents that have some text in common, such as the cause of an error.
type Group struct {
	Text   string `json:"text"`
	Agents []Ref  `json:"agents"`
}

// Groups collects Agents by a text.
type Groups map[string][]Ref

// Add puts an Agent in a group.
func (g Groups) Add(text string, agent Ref) { g[text] = append(g[text], agent) }

// Sorted gives the largest group first.
func (g Groups) Sorted() []Group {
	var groups []Group
	for _, text := range slices.Sorted(maps.Keys(g)) {
		groups = append(groups, Group{Text: text, Agents: g[text]})
	}
	slices.SortStableFunc(groups, func(a, b Group) int { return cmp.Compare(len(b.Agents), len(a.Agents)) })
	return groups
}
