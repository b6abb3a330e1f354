// Package pools holds what each NodePool wants against the hosts that it has or could claim, and says why it is short.
// It reads a forecast, and has no client.
package pools

import (
	"k8s.io/apimachinery/pkg/labels"

	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/cli/forecast"
	"github.com/agent-classifier/agent-classifier/internal/cli/nodepool"
)

// Supply is how the pools of a hub stand.
type Supply struct {
	// Short is what all pools lack together, if each free host goes to at most one of them, as well as can be done.
	Short int    `json:"short"`
	Pools []Pool `json:"pools"`
	// Contests are the sets of pools that need some of the same free hosts.
	Contests []Contest `json:"contests,omitempty"`
	// Unread says why the hub may have pools that are not here. It is empty if all were read.
	Unread string `json:"unread,omitempty"`
	// Unowned are the hosts that a machine has claimed, but of no pool that is known.
	Unowned []fleet.Ref `json:"unowned,omitempty"`

	hosts []host
	// view says which hosts count, and hidden counts the pools that take others.
	view   fleet.View
	hidden int
	// focused says that only one pool was asked for.
	focused bool
}

// Pool is how one pool stands.
type Pool struct {
	nodepool.Pool

	// Claimed counts its hosts, and Inferred those of them whose Machine could not be found.
	Claimed  int `json:"claimed"`
	Inferred int `json:"inferred,omitzero"`
	// Claimable counts the free hosts that it selects, whichever other pools select them too.
	Claimable int `json:"claimable"`
	Short     int `json:"short"`
	// Only an Answer has these.
	Problems []Problem `json:"problems,omitempty"`
	Funnel   []Step    `json:"funnel,omitempty"`
	Misses   []Miss    `json:"nearestMisses,omitempty"`

	// strays are its hosts that it does not select. With edited, it has a new selector and gives them up.
	strays []fleet.Ref
	edited bool
	words  vocabulary
}

func (p *Pool) needs() int { return max(p.Wanted-p.Claimed, 0) }

// host is a host with the labels that count, and those that the rules give it.
type host struct {
	*fleet.Host

	labels, decided labels.Set
	owner           nodepool.Owner
}

// Of reads a forecast that has been run. It goes by the labels that hosts have now, which are what a pool sees,
// unless the forecast applies something.
func Of(f *forecast.Forecast) *Supply {
	if f.Applies() {
		return supplyOf(f, f.Pools(), true)
	}
	return Now(f)
}

// Now is the supply before anything is applied.
func Now(f *forecast.Forecast) *Supply { return supplyOf(f, f.Before.PoolsInView(), false) }

func supplyOf(f *forecast.Forecast, pools []nodepool.Pool, applied bool) *Supply {
	s := &Supply{Unread: f.Before.PoolsUnread()}
	if len(pools) == 0 {
		return s
	}
	live := map[string]nodepool.Pool{}
	for _, pool := range f.Before.Pools() {
		live[pool.Title()] = pool
	}
	for _, pool := range pools {
		was, exists := live[pool.Title()]
		s.Pools = append(s.Pools, Pool{Pool: pool, edited: exists && pool.Replaces(&was)})
	}
	s.hosts = hostsOf(f, applied)
	s.countClaimed()
	s.shareOut(s.lots())
	return s
}

func hostsOf(f *forecast.Forecast, applied bool) []host {
	hosts, taken := make([]host, len(f.Outcomes)), make([]nodepool.Taken, len(f.Outcomes))
	for i, o := range f.Outcomes {
		if hosts[i] = (host{Host: o.Host, labels: o.Labels, decided: o.Decided()}); applied {
			hosts[i].labels = hosts[i].decided
		}
		taken[i] = nodepool.Taken{Host: o.Host.Host, ControlPlane: o.ControlPlane}
	}
	// A pool that is yet to be made has claimed nothing, but that is known only where all were read.
	known := f.Before
	if known.PoolsUnread() != "" {
		known = f.After
	}
	for i, owner := range known.PoolSet.Owners(taken) {
		hosts[i].owner = owner
	}
	return hosts
}

func (s *Supply) countClaimed() {
	byTitle := make(map[string]*Pool, len(s.Pools))
	for i := range s.Pools {
		byTitle[s.Pools[i].Title()] = &s.Pools[i]
	}
	for _, h := range s.hosts {
		if pool := byTitle[h.owner.Pool]; pool != nil {
			pool.own(h)
		} else if h.HasMachine() {
			s.Unowned = append(s.Unowned, h.Ref)
		}
	}
}

func (p *Pool) own(h host) {
	if p.UnknownTemplate == "" && !p.Selects(h.Host.Host, h.labels) {
		if p.strays = append(p.strays, h.Ref); p.edited {
			return
		}
	}
	if p.Claimed++; h.owner.Inferred {
		p.Inferred++
	}
}
