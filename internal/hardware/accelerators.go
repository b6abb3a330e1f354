package hardware

import (
	"cmp"
	"slices"
	"strings"
)

// card is a display or compute device, as any source lists it.
type card struct {
	id            pciID
	name, address string
}

const (
	nvidia = 0x10de
	amd    = 0x1002
	intel  = 0x8086
	habana = 0x1da3
)

var (
	acceleratorMakers = map[uint16]string{nvidia: "nvidia", amd: "amd", intel: "intel", habana: "intel"}

	// An agent can be set to list every device of a vendor, and then NVIDIA's switches are among its GPUs.
	nvSwitches = []pciID{0x10de_1af1, 0x10de_22a3}
)

// accelerators gives the compute cards. It is null, not empty, where there is none but a card that could be one.
func accelerators(cards []card) []Accelerator {
	if slices.ContainsFunc(cards, card.isForeign) {
		return nil
	}
	slices.SortFunc(cards, func(a, b card) int { return cmp.Or(cmp.Compare(a.id, b.id), strings.Compare(a.name, b.name)) })
	found := []Accelerator{}
	for _, c := range cards {
		if c.computes() {
			found = append(found, Accelerator{lookUp(acceleratorMakers, c.id.vendor()), c.model(), c.id.text()})
		}
	}
	if len(found) == 0 && slices.ContainsFunc(cards, card.isInDoubt) {
		return nil
	}
	return found
}

// computes goes by the ID. AMD and Intel also make plain graphics, so the name has to speak for a card that is newer than the table.
func (c card) computes() bool {
	if _, listed := acceleratorModels[c.id]; listed {
		return true
	}
	switch c.id.vendor() {
	case nvidia:
		return !slices.Contains(nvSwitches, c.id) && !slices.Contains(nvidiaDisplays, c.id.device()) && !contains(c.name, "Audio", "USB", "NVSwitch")
	case amd:
		return strings.Contains(c.name, "Instinct")
	case intel:
		return strings.Contains(c.name, "Data Center GPU")
	}
	return c.id.vendor() == habana
}

// isForeign is true of an unknown maker's card. It may as well be a new BMC's display chip, so to list it would be a guess too.
func (c card) isForeign() bool {
	return c.id.vendor() != 0 && acceleratorMakers[c.id.vendor()] == "" && !c.computes() &&
		!slices.Contains(displayMakers, c.id.vendor()) && !slices.Contains(displayChips, c.id)
}

// isInDoubt is true of a card with no ID, and of a nameless one that is not clearly plain graphics.
func (c card) isInDoubt() bool {
	switch c.id.vendor() {
	case amd: // Every Instinct since the MI100 is in 7xxx; integrated and old graphics are not.
		return isPlaceholder(c.name) && (c.id.device() == 0 || c.id.device()>>12 == 7)
	case intel: // Integrated graphics are on the first bus.
		return isPlaceholder(c.name) && !strings.HasPrefix(c.address, "0000:00:")
	}
	return c.id.vendor() == 0
}

// model prefers the table, since a name changes with the host's PCI database. A name reads "chip [product]".
func (c card) model() *string {
	if model := acceleratorModels[c.id]; model != "" {
		return new(model)
	}
	name := c.name
	if _, product, found := strings.Cut(name, "["); found {
		name, _, _ = strings.Cut(product, "]")
	}
	for _, brand := range []string{"Tesla ", "Radeon Instinct ", "Instinct ", "Data Center GPU "} {
		name = strings.TrimPrefix(name, brand)
	}
	if name == "Device" || strings.HasPrefix(name, "Device ") { // what lspci calls an ID that it does not know
		return nil
	}
	return filledIn(name)
}
