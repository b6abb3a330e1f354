package pools

import (
	"math/rand/v2"
	"slices"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

func TestPools(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Pools")
}

// mostGiven tries every way to give each host to one of the pools that select it, or to none.
func mostGiven(needs []int, hosts [][]int) int {
	if len(hosts) == 0 {
		return 0
	}
	best := mostGiven(needs, hosts[1:])
	for _, pool := range hosts[0] {
		if needs[pool] > 0 {
			needs[pool]--
			best = max(best, 1+mostGiven(needs, hosts[1:]))
			needs[pool]++
		}
	}
	return best
}

var _ = It("gives out as many hosts as a search of all ways does", func() {
	for seed := range uint64(3000) {
		random := rand.New(rand.NewPCG(seed, 0))
		needs := make([]int, 1+random.IntN(5))
		for i := range needs {
			needs[i] = random.IntN(4)
		}
		var lots []*lot
		var hosts [][]int
		for most := random.IntN(7); len(hosts) < most; {
			l := &lot{size: 1 + random.IntN(3), pools: random.Perm(len(needs))[:random.IntN(min(len(needs), 3)+1)]}
			lots, hosts = append(lots, l), append(hosts, slices.Repeat([][]int{l.pools}, l.size)...)
		}
		m, given := match(needs, lots), 0
		for _, r := range m.rivals() {
			for _, pool := range r.pools {
				given += needs[pool] - m.unmet[pool]
			}
		}
		Expect(given).To(Equal(mostGiven(needs, hosts)), "seed %d", seed)
	}
})
