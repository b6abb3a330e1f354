package groups

import (
	"cmp"
	"fmt"
	"slices"
)

// unknown stands for the length of a list that is null.
const unknown = -1

// build is the hosts of a family that are fitted out alike.
type build struct {
	family
	fit

	drives   stock[drive]
	cards    stock[card]
	machines []*machine
}

// fit is the facts of a build that are single values.
type fit struct {
	cpu                   string
	threads, disks, ports int
	memory                size
	link                  float64
}

// drive is a class of disk.
type drive struct {
	size

	kind string
}

// buildsOf sorts the hosts of one family, and gives the commonest build first.
func buildsOf(machines []*machine) (builds []*build) {
	memories, drives := classesOf(machines)
	singles := each(machines, func(m *machine) *build {
		b := &build{
			family: m.family, drives: stock[drive]{}, cards: stock[card]{}, machines: []*machine{m},
			fit: fit{cpu: m.cpu, threads: m.threads, memory: memories[m.gib], disks: length(m.disks), ports: length(m.ports)},
		}
		for _, d := range m.disks {
			b.drives[drive{kind: d.kind, size: drives[d.kind][d.gb]}]++
		}
		for _, c := range m.cards {
			b.cards[c]++
		}
		return b
	})
	for _, alike := range partition(singles, (*build).key) {
		builds = append(builds, alike[0].byLink(each(alike, func(b *build) *machine { return b.machines[0] }))...)
	}
	slices.SortStableFunc(builds, func(a, b *build) int { return cmp.Compare(len(b.machines), len(a.machines)) })
	return builds
}

// buildKey stands in for a build, whose maps cannot be compared.
type buildKey struct {
	fit

	parts string
}

func (b *build) key() buildKey {
	var parts []byte
	for _, d := range sortedDrives(b.drives) {
		parts = fmt.Appendf(parts, "%d %q %g,", b.drives[d], d.kind, d.usual)
	}
	for _, c := range sortedCards(b.cards) {
		parts = fmt.Appendf(parts, "%d %q,", b.cards[c], string(c))
	}
	return buildKey{b.fit, string(parts)}
}

// byLink divides hosts that are otherwise of this build by their best link. One with no link goes with the most.
func (b *build) byLink(machines []*machine) []*build {
	seen := map[float64]int{}
	for _, m := range machines {
		seen[m.link()]++
	}
	delete(seen, 0)
	usual := commonest(seen)
	link := func(m *machine) float64 { return cmp.Or(m.link(), usual) }
	return each(partition(machines, link), func(alike []*machine) *build {
		linked := *b
		linked.machines, linked.link = alike, link(alike[0])
		return &linked
	})
}

// classesOf classes the sizes of memory, and those of each kind of disk.
func classesOf(machines []*machine) (memories map[float64]size, drives map[string]map[float64]size) {
	gibs, disks := map[float64]int{}, []disk(nil)
	for _, m := range machines {
		gibs[m.gib]++
		disks = append(disks, m.disks...)
	}
	drives = map[string]map[float64]size{}
	for _, alike := range partition(disks, func(d disk) string { return d.kind }) {
		gbs := map[float64]int{}
		for _, d := range alike {
			gbs[d.gb]++
		}
		drives[alike[0].kind] = diskGauge.classes(gbs)
	}
	return memoryGauge.classes(gibs), drives
}

func length[T any](list []T) int {
	if list == nil {
		return unknown
	}
	return len(list)
}
