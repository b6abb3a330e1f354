package groups

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
)

const (
	maxWord = 28
	// maxName leaves room in a label value for a number.
	maxName = 56
)

var (
	notInName = regexp.MustCompile(`[^a-z0-9.]+`)
	// partNumber is how Lenovo ends a model's name.
	partNumber = regexp.MustCompile(`-\[.*\]-$`)
)

// traits can tell kinds of one model apart in their names. They are in the order in which terms tell them apart.
var traits = []func(b *build) string{
	func(b *build) string { return b.vendor },
	func(b *build) string {
		return strings.Join(each(sortedCards(b.cards), func(c card) string { return fmt.Sprintf("%dx%s", b.cards[c], c) }), "-")
	},
	func(b *build) string { return amount(math.Round(b.memory.usual), "gib") },
	func(b *build) string { return amount(float64(b.threads), "cpu") },
	diskTrait(0), diskTrait(1), diskTrait(2),
	func(b *build) string { return b.shortCPU() },
	func(b *build) string { return amount(float64(b.ports), "ports") },
	func(b *build) string { return amount(b.link, "gbps") },
}

// name calls each kind by its model, and by as many traits as tell it from the others of that name.
func name(kinds []*kind) {
	for _, k := range kinds {
		k.name = cmp.Or(slug(partNumber.ReplaceAllString(k.model, ""), maxWord), slug(k.vendor, maxWord), slug(k.arch, maxWord), "machine")
	}
	for _, namesakes := range partition(kinds, func(k *kind) string { return k.name }) {
		qualify(namesakes, traits)
	}
	for _, namesakes := range partition(kinds, func(k *kind) string { return k.name }) {
		for i, k := range namesakes[1:] {
			k.name += fmt.Sprintf("_%d", i+2) // No slug has an underscore.
		}
	}
}

func qualify(namesakes []*kind, traits []func(*build) string) {
	if len(namesakes) == 1 || len(traits) == 0 {
		return
	}
	trait := func(k *kind) string { return slug(traits[0](k.build), maxWord) }
	parts := partition(namesakes, trait)
	for _, alike := range parts {
		if len(parts) > 1 {
			name := slug(alike[0].name+"-"+trait(alike[0]), maxName)
			for _, k := range alike {
				k.name = name
			}
		}
		qualify(alike, traits[1:])
	}
}

// diskTrait is one class of disk, such as 4x1.92tb-nvme. The one that holds the most has rank 0.
func diskTrait(rank int) func(*build) string {
	return func(b *build) string {
		drives := sortedDrives(b.drives)
		if b.disks == 0 {
			return "diskless"
		} else if rank >= len(drives) {
			return ""
		}
		capacity := func(d drive) float64 { return d.usual * float64(b.drives[d]) }
		slices.SortStableFunc(drives, func(x, y drive) int { return cmp.Compare(capacity(y), capacity(x)) })
		return fmt.Sprintf("%dx%s", b.drives[drives[rank]], strings.Replace(drives[rank].String(), " ", "", 1))
	}
}

func amount(n float64, unit string) string {
	if n <= 0 {
		return ""
	}
	return number(n) + unit
}

// slug makes any text into a legal label value in lower case, which may be empty.
func slug(text string, limit int) string {
	text = strings.Trim(notInName.ReplaceAllString(strings.ToLower(text), "-"), "-.")
	return strings.TrimRight(text[:min(len(text), limit)], "-.")
}
