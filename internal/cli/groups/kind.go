package groups

import (
	"cmp"
	"slices"
)

const (
	// few is the most hosts that can be odd together in a way that does not look like a fault. More were bought so.
	few = 3
	// maxCandidates bounds the kinds of a family that a build is compared with, so that time grows with the hosts alone.
	maxCandidates = 100
)

// kind is a build that is no oddity of another, with the hosts that are oddities of it.
type kind struct {
	*build

	name   string
	speeds speeds
	sound  []*machine
	odd    []Outlier
}

// kindsOf takes the builds of a family, the commonest first.
func kindsOf(builds []*build) (kinds []*kind) {
	var candidates []*kind
	for _, b := range builds {
		if k, g := nearestKind(b, candidates); k != nil && g.odd(len(b.machines), len(k.machines)) {
			for _, m := range b.machines {
				k.odd = append(k.odd, Outlier{Ref: m.ref, Differences: k.differences(b, m)})
			}
			continue
		}
		k := kindOf(b)
		if kinds = append(kinds, k); len(b.machines) > 1 && len(candidates) < maxCandidates {
			candidates = append(candidates, k)
		}
	}
	return kinds
}

// kindOf sets apart the hosts with a slow port, unless that would leave none.
func kindOf(b *build) *kind {
	k := &kind{build: b, speeds: speedsOf(b.machines)}
	for _, m := range b.machines {
		if slow := k.speeds.slowPorts(m); slow != nil {
			k.odd = append(k.odd, Outlier{Ref: m.ref, Differences: slow})
		} else {
			k.sound = append(k.sound, m)
		}
	}
	if k.sound == nil {
		k.sound, k.odd = b.machines, nil
	}
	return k
}

// nearestKind breaks a tie in favour of the first, which is the larger.
func nearestKind(b *build, kinds []*kind) (*kind, gap) {
	if len(kinds) == 0 {
		return nil, gap{}
	}
	gaps := each(kinds, func(k *kind) gap { return gapBetween(b, k.build) })
	least := slices.MinFunc(gaps, func(a, b gap) int { return cmp.Or(cmp.Compare(a.choices, b.choices), cmp.Compare(a.faults, b.faults)) })
	return kinds[slices.Index(gaps, least)], least
}

// gap counts the parts in which a build differs from another: the CPU, memory, disks, network and accelerators.
type gap struct {
	// faults are what one failed part would explain, or a fact that is not known. All else is a choice.
	faults, choices int
	// accelerated says that only this build has accelerators.
	accelerated bool
}

func gapBetween(b, usual *build) gap {
	g := gap{accelerated: len(b.cards) > 0 && len(usual.cards) == 0}
	g.count(b.cpu != usual.cpu || b.threads != usual.threads, b.threads == 0)
	g.count(b.memory != usual.memory, b.memory.usual == 0 || b.memory.usual < usual.memory.usual && b.memory.usual > usual.memory.usual*3/4)
	lost, gained := usual.drives.beyond(b.drives), b.drives.beyond(usual.drives)
	g.count(b.disks != usual.disks || lost > 0, b.disks == unknown || lost == 1 && gained == 0)
	lost, gained = usual.cards.beyond(b.cards), b.cards.beyond(usual.cards)
	g.count(lost+gained > 0, lost == 1 && gained == 0)
	g.count(b.ports != usual.ports || linksDiffer(b, usual), b.ports == unknown || b.ports == usual.ports && b.link < usual.link)
	return g
}

func linksDiffer(a, b *build) bool { return a.link != b.link && a.link != 0 && b.link != 0 }

func (g *gap) count(differs, fault bool) {
	switch {
	case differs && fault:
		g.faults++
	case differs:
		g.choices++
	}
}

// odd reports whether n hosts with this gap to their peers are oddities, and not a kind of their own.
func (g gap) odd(n, peers int) bool {
	switch {
	case n == 1:
		return g.choices == 0 || g.choices == 1 && peers >= few
	case g.faults+g.choices > 1:
		return false
	case g.faults == 1:
		return rare(n, peers)
	default:
		return n <= few && 10*n <= peers && !g.accelerated
	}
}

// rare reports whether a fault on n hosts stands out beside so many sound ones.
func rare(n, sound int) bool { return n <= few && 2*n <= sound || 6*n <= sound }
