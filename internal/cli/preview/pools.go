package preview

import (
	"slices"

	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/cli/forecast"
	"github.com/agent-classifier/agent-classifier/internal/cli/nodepool"
)

// Pool is a NodePool that would gain or lose claimable candidates.
type Pool struct {
	nodepool.Pool

	Before int         `json:"before"`
	After  int         `json:"after"`
	Gained []fleet.Ref `json:"gained"`
	Lost   []fleet.Ref `json:"lost"`
}

func poolsOf(f *forecast.Forecast) []Pool {
	var pools []Pool
	// was holds each pool's live version, or the pool itself if it has none.
	var was []nodepool.Pool
	live := f.Before.Pools()
	for _, pool := range f.Pools() {
		pools = append(pools, Pool{Pool: pool})
		if i := slices.IndexFunc(live, func(other nodepool.Pool) bool { return other.ID() == pool.ID() }); i >= 0 {
			live[i].AgentNamespace = pool.AgentNamespace
			pool = live[i]
		}
		was = append(was, pool)
	}
	for _, o := range f.Outcomes {
		if len(pools) == 0 || !o.Claimable() {
			continue
		}
		decided := o.Decided()
		for i := range pools {
			pools[i].count(o.Ref, was[i].Selects(o.Namespace, o.Labels), pools[i].Selects(o.Namespace, decided))
		}
	}
	pools = slices.DeleteFunc(pools, func(p Pool) bool { return len(p.Gained)+len(p.Lost) == 0 })
	for _, pool := range pools {
		f.Showing(pool.Pool)
	}
	return pools
}

func (p *Pool) count(agent fleet.Ref, before, after bool) {
	if before {
		p.Before++
	}
	if after {
		p.After++
	}
	if before && !after {
		p.Lost = append(p.Lost, agent)
	} else if after && !before {
		p.Gained = append(p.Gained, agent)
	}
}
