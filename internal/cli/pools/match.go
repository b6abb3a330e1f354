package pools

import "slices"

// lot is a number of free hosts that the same pools select. A pool is known by its place in a list.
type lot struct {
	size  int
	pools []int

	// used counts the hosts that have been given out, and given has them in the order of the pools.
	used  int
	given []int
}

// share is one pool's part of a lot.
type share struct {
	*lot

	place int
}

// matching gives hosts to pools so that as few as possible are lacking: a maximum flow, by augmenting paths.
type matching struct {
	needs, unmet []int
	shares       [][]share
}

func match(needs []int, lots []*lot) *matching {
	m := &matching{needs: needs, unmet: slices.Clone(needs), shares: make([][]share, len(needs))}
	for _, l := range lots {
		l.given = make([]int, len(l.pools))
		for place, pool := range l.pools {
			m.shares[pool] = append(m.shares[pool], share{l, place})
		}
	}
	// A search that fails has met only pools that no later search can help, so they stay marked.
	tried := make([]bool, len(needs))
	for pool := range needs {
		for m.unmet[pool] > 0 {
			marks := slices.Clone(tried)
			got := m.find(pool, m.unmet[pool], marks)
			if m.unmet[pool] -= got; got == 0 {
				tried = marks
				break
			}
		}
	}
	return m
}

// find gets a pool up to so many hosts: unused ones, or else those of another pool that can find others.
func (m *matching) find(pool, most int, tried []bool) (got int) {
	tried[pool] = true
	for _, s := range m.shares[pool] {
		n := min(most-got, s.size-s.used)
		s.used, s.given[s.place], got = s.used+n, s.given[s.place]+n, got+n
	}
	for _, s := range m.shares[pool] {
		for place, other := range s.pools {
			if got > 0 {
				return got
			}
			if s.given[place] > 0 && !tried[other] {
				got = m.find(other, min(most, s.given[place]), tried)
				s.given[place] -= got
				s.given[s.place] += got
			}
		}
	}
	return got
}

type rivals struct {
	pools []int
	hosts int
}

// rivals parts the pools that need hosts into sets that have no lot in common.
func (m *matching) rivals() (all []rivals) {
	placed, counted := make([]bool, len(m.needs)), map[*lot]bool{}
	var join func(r *rivals, pool int)
	join = func(r *rivals, pool int) {
		if placed[pool] || m.needs[pool] == 0 {
			return
		}
		placed[pool], r.pools = true, append(r.pools, pool)
		for _, s := range m.shares[pool] {
			if !counted[s.lot] {
				counted[s.lot], r.hosts = true, r.hosts+s.size
				for _, other := range s.pools {
					join(r, other)
				}
			}
		}
	}
	for pool := range m.needs {
		var r rivals
		if join(&r, pool); len(r.pools) > 0 {
			slices.Sort(r.pools)
			all = append(all, r)
		}
	}
	return all
}
