package groups

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
)

// terms are the conditions in jq that the hosts of the build meet, and those of no other. They always have what the name
// of a kind promises, so that a host that comes later with less does not pass. Other facts come in where they are needed.
func (b *build) terms(all []*build) []string {
	terms := b.promises()
	if b.model == "" {
		terms = append(terms, "$host.cpu.model == "+literal(b.cpu))
	}
	var more []string
	for _, other := range all {
		if other == b || other.model != b.model {
			continue
		}
		if term := b.against(other); term != "" && !slices.Contains(terms, term) && !slices.Contains(more, term) {
			more = append(more, term)
		}
	}
	slices.Sort(more)
	return append(terms, more...)
}

func (b *build) promises() []string {
	terms := []string{"$host.system.model == " + literal(b.model), "$host.cpu.count == " + numeral(float64(b.threads))}
	if m := b.memory; m.from == m.to {
		terms = append(terms, "$host.memory.gib == "+numeral(m.usual))
	} else {
		terms = append(terms, "$host.memory.gib >= "+number(m.from), "$host.memory.gib <= "+number(m.to))
	}
	for _, d := range sortedDrives(b.drives) {
		terms = append(terms, fmt.Sprintf("disks(%s; %s; %s) == %d", literal(d.kind), numeral(d.from), number(d.to), b.drives[d]))
	}
	for _, c := range sortedCards(b.cards) {
		terms = append(terms, fmt.Sprintf("cards(%s) == %d", literal(string(c)), b.cards[c]))
	}
	return terms
}

// against gives a term that keeps out another build of the same model, or "" if the promises do.
func (b *build) against(other *build) string {
	switch {
	case b.threads != other.threads || b.family == other.family && !b.promisesHold(other):
		return ""
	case b.vendor != other.vendor:
		return "$host.system.vendor == " + literal(b.vendor)
	case b.arch != other.arch:
		return "$host.cpu.arch == " + literal(b.arch)
	case b.virtual != other.virtual && b.virtual:
		return "$host.system.virtual"
	case b.virtual != other.virtual:
		return "$host.system.virtual != true"
	case b.disks != other.disks:
		return lengthIs("$host.disks", b.disks)
	case b.cards.total() != other.cards.total():
		return fmt.Sprintf("([$host.accelerators[]?] | length) == %d", b.cards.total())
	case b.cpu != other.cpu:
		return "$host.cpu.model == " + literal(b.cpu)
	case b.ports != other.ports:
		return lengthIs("$host.nics", b.ports)
	case slices.ContainsFunc(b.machines, func(m *machine) bool { return m.link() == 0 }):
		return fmt.Sprintf("(gbps == %s or gbps == null)", number(b.link))
	default:
		return "gbps == " + number(b.link)
	}
}

// promisesHold reports whether another build of the family has this one's memory, disks and cards, if not only those.
func (b *build) promisesHold(other *build) bool {
	return b.memory == other.memory && b.drives.within(other.drives) && b.cards.within(other.cards)
}

// lengthIs tells null from an empty list, as jq's length does not.
func lengthIs(list string, n int) string {
	switch n {
	case unknown:
		return list + " == null"
	case 0:
		return list + " == []"
	default:
		return fmt.Sprintf("(%s | length) == %d", list, n)
	}
}

func numeral(x float64) string {
	if x == 0 {
		return "null"
	}
	return number(x)
}

// literal is a string in jq, on one line and with nothing that YAML or a terminal would act on.
func literal(text string) string {
	if text == "" {
		return "null"
	}
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		case unicode.IsPrint(r):
			out.WriteRune(r)
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&out, `\u%04x`, unit)
			}
		}
	}
	return `"` + out.String() + `"`
}
