package groups

import (
	"cmp"
	"slices"
)

const (
	// few is the most hosts that can be odd together in a way that does not look like a fault. More were bought so.
	few = 3
	// many hosts that are alike set a standard, however varied the others are.
	many = 10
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
	standard := hasStandard(builds)
	for _, b := range builds {
		if k, g := nearestKind(b, candidates); k != nil && (standard || g.choices == 0) && g.odd(len(b.machines), len(k.machines)) {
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

// hasStandard reports whether a family has a build that is common enough for another choice of parts to stand out.
func hasStandard(builds []*build) bool {
	hosts := 0
	for _, b := range builds {
		hosts += len(b.machines)
	}
	return len(builds[0].machines) >= min(many, (hosts+2)/3)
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
