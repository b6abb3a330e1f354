package pools

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/cli/nodepool"
)

// Step is one demand of a pool, with the hosts that meet it and all before it.
type Step struct {
	Demand  string `json:"demand"`
	Left    int    `json:"left"`
	Dropped int    `json:"dropped"`
}

// Miss is a host that a pool could nearly claim.
type Miss struct {
	fleet.Ref

	// Obstacles each say what is in the way, and what would free the host.
	Obstacles []string `json:"obstacles"`

	// hard counts those that take other hardware or another pool's host, and cost orders all.
	hard, cost int
	// otherValue is the term that it fails, if all that is in the way is that it is of another class.
	otherValue string
}

// costs put first what is easiest to put right.
var costs = map[string]int{nodepool.AboutApproval: 2, nodepool.AboutCondition: 3, nodepool.AboutOwner: 9, nodepool.AboutLabel: 10}

func (p *Pool) sift(hosts []host) {
	for _, demand := range p.Demands(&classify.Host{}, nil, nil) {
		p.Funnel = append(p.Funnel, Step{Demand: p.reword(demand)})
	}
	// Nothing that is done to a host helps a pool that has no selector.
	helps := p.Illegal == "" && p.UnknownTemplate == ""
	for _, h := range hosts {
		if h.Target != p.Target {
			continue
		}
		demands := p.Demands(h.Host.Host, h.labels, h.decided)
		for i, demand := range demands {
			if !demand.Met {
				p.Funnel[i].Dropped++
				if helps && demand.About != nodepool.AboutNamespace && h.owner.Pool != p.Title() {
					p.Misses = append(p.Misses, p.missOf(h, demands[i:]))
				}
				break
			}
			p.Funnel[i].Left++
		}
	}
	p.keepNearest()
}

func (p *Pool) reword(demand nodepool.Demand) string {
	if demand.Term == nil {
		return demand.Text
	}
	return "matches " + p.spell(*demand.Term)
}

func (p *Pool) missOf(h host, demands []nodepool.Demand) Miss {
	miss := Miss{Ref: h.Ref}
	for _, demand := range demands {
		if demand.Met {
			continue
		}
		obstacle := cmp.Or(demand.Cure, demand.Detail)
		switch {
		case demand.Term != nil:
			miss.hard, obstacle = miss.hard+1, "outside "+p.spell(*demand.Term)+": "+demand.Detail
			if len(miss.Obstacles) == 0 && h.isOfOtherClass(demand.Term.Key()) {
				miss.otherValue, miss.cost = p.spell(*demand.Term), miss.cost+1
			}
		case h.Claimed():
			// How its conditions stand now says nothing of how they will once it is released.
			miss.hard, miss.cost = miss.hard+1, miss.cost+costs[nodepool.AboutOwner]
			if h.owner.IsControlPlane() {
				obstacle = "claimed by the control plane " + h.owner.Pool
			} else if h.owner.Pool != "" {
				obstacle = "claimed by " + h.owner.Pool + ": scale that pool down"
			}
			miss.Obstacles = append(miss.Obstacles, obstacle)
			return miss
		}
		miss.Obstacles, miss.cost = append(miss.Obstacles, obstacle), miss.cost+costs[demand.About]
	}
	return miss
}

func (h host) isOfOtherClass(key string) bool {
	return h.labels.Has(key) && h.labels[key] == h.decided[key] && !classify.IsErrorValue(h.labels[key])
}

// keepNearest keeps the hosts that the pool selects and nobody has, and those with the fewest obstacles.
func (p *Pool) keepNearest() {
	if len(p.Misses) == 0 {
		return
	}
	fewest := len(slices.MinFunc(p.Misses, func(a, b Miss) int { return cmp.Compare(len(a.Obstacles), len(b.Obstacles)) }).Obstacles)
	p.Misses = slices.DeleteFunc(p.Misses, func(m Miss) bool { return m.hard > 0 && len(m.Obstacles) > fewest })
	slices.SortStableFunc(p.Misses, func(a, b Miss) int {
		return cmp.Or(cmp.Compare(a.cost, b.cost), slices.Compare(a.Obstacles, b.Obstacles))
	})
}

// missGroups joins the misses that have the same obstacles. The hosts of all other classes make one group, since none is nearer.
func (p *Pool) missGroups() (groups []fleet.Group) {
	for i, miss := range p.Misses {
		switch last := p.Misses[max(i-1, 0)]; {
		case i > 0 && slices.Equal(miss.Obstacles, last.Obstacles):
		case miss.otherValue != "" && miss.otherValue == last.otherValue && i > 0 && len(miss.Obstacles)+len(last.Obstacles) == 2:
			groups[len(groups)-1].Text = "outside " + miss.otherValue + ": they have other values"
		default:
			groups = append(groups, fleet.Group{Text: strings.Join(miss.Obstacles, "; ")})
		}
		groups[len(groups)-1].Agents = append(groups[len(groups)-1].Agents, miss.Ref)
	}
	return groups
}
