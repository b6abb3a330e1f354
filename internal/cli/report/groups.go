package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/cli/groups"
)

// Group is a kind of machine. Agents counts its odd hosts too.
type Group struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Agents      int    `json:"agents"`
	Odd         int    `json:"odd"`
}

func groupsOf(census *groups.Census) (all []Group) {
	odd := map[string]int{}
	for _, outlier := range census.Outliers {
		odd[outlier.Group]++
	}
	for _, g := range census.Groups {
		all = append(all, Group{Name: g.Name, Description: g.Description, Agents: len(g.Agents) + odd[g.Name], Odd: odd[g.Name]})
	}
	slices.SortStableFunc(all, func(a, b Group) int { return cmp.Compare(b.Agents, a.Agents) })
	return all
}

// place is a host's group, and how it differs from that.
type place struct{ group, differences string }

func placeOf(outlier groups.Outlier) place {
	return place{group: outlier.Group, differences: strings.Join(outlier.Differences, "; ")}
}

func placesOf(census *groups.Census) map[fleet.Ref]place {
	places := make(map[fleet.Ref]place, census.Agents)
	for _, g := range census.Groups {
		for _, agent := range g.Agents {
			places[agent] = place{group: g.Name}
		}
	}
	for _, outlier := range census.Outliers {
		places[outlier.Ref] = placeOf(outlier)
	}
	return places
}

// oddities puts together the hosts that are odd in the same way.
func (r *Report) oddities() []fleet.Group {
	alike := fleet.Groups{}
	for _, outlier := range r.Outliers {
		alike.Add(placeOf(outlier).differences, outlier.Ref)
	}
	return alike.Sorted()
}
