package groups

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/agent-classifier/agent-classifier/internal/printable"
)

const notKnown = "not known"

// differences words how a host of another build differs from the kind.
func (k *kind) differences(b *build, m *machine) (phrases []string) {
	if b.cpu != k.cpu {
		phrases = append(phrases, contrast("CPU", "CPU "+b.cpu, b.cpu != "", k.cpu, k.cpu != ""))
	}
	if b.threads != k.threads {
		phrases = append(phrases, contrast("threads", printable.Count(b.threads, "thread"), b.threads != 0, strconv.Itoa(k.threads), k.threads != 0))
	}
	if has, usual := m.gib, k.memory.usual; b.memory != k.memory {
		phrases = append(phrases, contrast("memory", "memory "+number(has)+" GiB", has != 0, number(usual), usual != 0))
	}
	if b.disks != unknown && k.disks != unknown {
		phrases = append(phrases, contrastStocks(sortedDrives(b.drives, k.drives), b.drives, k.drives)...)
	} else if b.disks != k.disks {
		phrases = append(phrases, contrast("disks", printable.Count(b.disks, "disk"), b.disks != unknown, "", false))
	}
	phrases = append(phrases, contrastStocks(sortedCards(b.cards, k.cards), b.cards, k.cards)...)
	if b.ports != k.ports {
		phrases = append(phrases, contrast("ports", printable.Count(b.ports, "port"), b.ports != unknown, strconv.Itoa(k.ports), k.ports != unknown))
	}
	slow := k.speeds.slowPorts(m)
	if slow == nil && m.link() != 0 && linksDiffer(b, k.build) {
		return append(phrases, fmt.Sprintf("best link %s Gb/s, not %s", number(b.link), number(k.link)))
	}
	return append(phrases, slow...)
}

func contrast(fact, has string, hasKnown bool, usual string, usualKnown bool) string {
	switch {
	case !hasKnown:
		return fact + " " + notKnown
	case !usualKnown:
		return has + ", " + notKnown + " for the others"
	default:
		return has + ", not " + usual
	}
}

func contrastStocks[P part](parts []P, has, usual stock[P]) (phrases []string) {
	for _, p := range parts {
		if has[p] != usual[p] {
			phrases = append(phrases, fmt.Sprintf("%s, not %d", times(has[p], p), usual[p]))
		}
	}
	return phrases
}

// speeds has, for the name of a port, how many hosts link at each speed. A port with no link has no say.
type speeds map[string]map[float64]int

func speedsOf(machines []*machine) speeds {
	s := speeds{}
	for _, m := range machines {
		for _, p := range m.ports {
			if p.gbps == 0 || len(machines) == 1 {
				continue
			}
			if s[p.name] == nil {
				s[p.name] = map[float64]int{}
			}
			s[p.name][p.gbps]++
		}
	}
	return s
}

// slowPorts words each link that is slower than that port's on nearly all other hosts.
func (s speeds) slowPorts(m *machine) (phrases []string) {
	for _, p := range m.ports {
		seen := s[p.name]
		if usual := commonest(seen); p.gbps != 0 && p.gbps < usual && rare(seen[p.gbps], seen[usual]) {
			phrases = append(phrases, fmt.Sprintf("%s links at %s Gb/s, not %s", cmp.Or(p.name, "a port"), number(p.gbps), number(usual)))
		}
	}
	return slices.Compact(phrases)
}
