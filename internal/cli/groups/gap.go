package groups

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
	if g.choices > 1 {
		return g // It is no oddity, and the rest takes longer.
	}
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
		return n <= few && many*n <= peers && !g.accelerated
	}
}

// rare reports whether a fault on n hosts stands out beside so many sound ones.
func rare(n, sound int) bool { return n <= few && 2*n <= sound || 6*n <= sound }
