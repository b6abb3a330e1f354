package pools

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
)

// Contest is some pools that are linked by free hosts which more than one of them needs.
type Contest struct {
	// Pools are given as namespace/name.
	Pools []string `json:"pools"`
	// Needed is how many more hosts they want, Free how many any of them could claim, and Short what they lack at best
	// beyond what each lacks alone.
	Needed int `json:"needed"`
	Free   int `json:"free"`
	Short  int `json:"short"`
}

// lots sorts the free hosts by the pools that select them. The selectors meet only one host of each namespace and labels.
func (s *Supply) lots() []*lot {
	read := sets.New[string]()
	for _, pool := range s.Pools {
		for _, term := range pool.Terms() {
			read.Insert(term.Key())
		}
	}
	var lots []*lot
	keys, byLabels, byPools := sets.List(read), map[string]*lot{}, map[string]*lot{}
	for _, h := range s.hosts {
		if !h.Claimable() && h.ReservedFor() == "" {
			continue
		}
		look := h.look(keys)
		if byLabels[look] == nil {
			pools := s.selecting(h)
			name := fmt.Sprint(pools)
			if byPools[name] == nil {
				byPools[name] = &lot{pools: pools}
				lots = append(lots, byPools[name])
			}
			byLabels[look] = byPools[name]
		}
		byLabels[look].size++
	}
	return lots
}

// look is the same for hosts that selectors on some keys cannot tell apart.
func (h host) look(keys []string) string {
	var look strings.Builder
	look.WriteString(h.Target.String() + "/" + h.Namespace + "/" + h.ReservedFor())
	for _, key := range keys {
		look.WriteByte(0)
		if value, ok := h.labels[key]; ok {
			look.WriteString("=" + value)
		}
	}
	return look.String()
}

func (s *Supply) selecting(h host) (pools []int) {
	for i := range s.Pools {
		if s.Pools[i].CanClaim(h.Host.Host, h.labels) {
			pools = append(pools, i)
		}
	}
	return pools
}

// shareOut works out what is short, of each pool alone and of all together.
func (s *Supply) shareOut(lots []*lot) {
	needs := make([]int, len(s.Pools))
	for _, l := range lots {
		for _, i := range l.pools {
			s.Pools[i].Claimable += l.size
		}
	}
	for i := range s.Pools {
		pool := &s.Pools[i]
		needs[i], pool.Short = pool.needs(), max(pool.needs()-pool.Claimable, 0)
	}
	m := match(needs, lots)
	for _, rivals := range m.rivals() {
		contest := Contest{Free: rivals.hosts}
		for _, i := range rivals.pools {
			contest.Pools = append(contest.Pools, s.Pools[i].Title())
			contest.Needed += needs[i]
			contest.Short += m.unmet[i] - s.Pools[i].Short
			s.Short += m.unmet[i]
		}
		if len(contest.Pools) > 1 {
			s.Contests = append(s.Contests, contest)
		}
	}
}
