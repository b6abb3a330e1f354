package groups

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/agent-classifier/agent-classifier/internal/printable"
)

// part is what a host can have several of.
type part interface {
	comparable
	fmt.Stringer
}

// cpuFiller is what CPUs' names have that tells none from another.
var cpuFiller = regexp.MustCompile(`(?i)\((R|TM)\)| CPU\b| @.*| \d+-Cores?\b| Processor\b|^(Intel|AMD)\b`)

func (b *build) description() string {
	return b.title() + ": " + strings.Join(b.facts(), ", ")
}

// title is the maker and the model.
func (f family) title() string {
	title := strings.TrimSpace(f.vendor + " " + strings.TrimPrefix(f.model, f.vendor+" "))
	if title = cmp.Or(title, "Unknown model"); f.virtual {
		title += " (virtual)"
	}
	return title
}

func (b *build) facts() (facts []string) {
	if cpu := cmp.Or(b.shortCPU(), b.arch); b.threads != 0 && cpu != "" {
		facts = append(facts, printable.Count(b.threads, "thread")+" ("+cpu+")")
	} else if b.threads != 0 {
		facts = append(facts, printable.Count(b.threads, "thread"))
	}
	if b.memory.usual != 0 {
		facts = append(facts, number(b.memory.usual)+" GiB")
	}
	facts = slices.Concat(facts,
		each(sortedCards(b.cards), func(c card) string { return times(b.cards[c], c) }),
		each(sortedDrives(b.drives), func(d drive) string { return times(b.drives[d], d) }))
	switch b.disks {
	case unknown:
		facts = append(facts, "disks "+notKnown)
	case 0:
		facts = append(facts, "no disk")
	}
	if b.link != 0 {
		facts = append(facts, printable.Count(b.ports, "port")+" at up to "+number(b.link)+" Gb/s")
	} else if b.ports > 0 {
		facts = append(facts, printable.Count(b.ports, "port"))
	}
	return facts
}

func (b *build) shortCPU() string {
	return strings.Join(strings.Fields(cpuFiller.ReplaceAllString(b.cpu, "")), " ")
}

func (d drive) String() string {
	const gbPerTB = 1000
	kind := cmp.Or(d.kind, "disk")
	switch {
	case d.usual == 0:
		return kind
	case d.usual < gbPerTB:
		return number(d.usual) + " GB " + kind
	default:
		return number(round(d.usual, 3, math.Round)/gbPerTB) + " TB " + kind
	}
}

func times[P part](n int, p P) string { return fmt.Sprintf("%d × %s", n, p) }

func number(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
