package synthetic

import (
	"fmt"
	"slices"
)

// RecipeLabels returns what the rules in config/samples should give the host, by labelKey. It reads the true hardware and
// never the report. The key "role" is from the one rule that has a namespace.
func (h Host) RecipeLabels() map[string]string {
	m := h.machine
	l := labelSet{
		"size": "small", "tier": "bronze", "machine": "physical", "memory-gib": fmt.Sprint(m.memoryGiB),
		"arch": m.cpu.Architecture, "cpu-vendor": m.cpu.maker, "tpm": m.tpm, "secure-boot": fmt.Sprint(m.secureBoot),
	}
	l.set("size", "medium", m.threads >= 16 && m.memoryGiB >= 64)
	l.set("size", "large", m.threads >= 64 && m.memoryGiB >= 256)
	l.set("tier", "silver", m.threads >= 32)
	l.set("tier", "gold", m.threads >= 128)
	l.set("machine", "virtual", m.vendor.Virtual)
	l.set("vendor", m.vendorLabel, !h.oddities.placeholders)
	l.set("model", m.modelLabel, !h.oddities.placeholders)
	l.set("virtualization", m.cpu.canVirtualize(), m.cpu.Architecture == "x86_64")
	l.set("uefi", true, m.uefi)
	l.set("rack", m.rack, m.rack != "")
	l.set("site", m.site.name, m.site != lab)
	l.setStorage(m)
	if fastest := m.ports[0]; fastest.gbps > 0 {
		l["nic-gbps"], l["nic-vendor"] = fmt.Sprint(fastest.gbps), fastest.maker
		l.set("fast-nic", true, fastest.gbps >= 25)
	}
	if len(m.cards) > 0 {
		l["accelerator"], l["accelerator-count"] = m.cards[0].maker, fmt.Sprint(len(m.cards))
		l["accelerator-model"] = m.cards[0].label
	}
	return l
}

type labelSet map[string]string

// set replaces any earlier value, if the condition holds.
func (l labelSet) set(key string, value any, holds bool) {
	if holds {
		l[key] = fmt.Sprint(value)
	}
}

func (l labelSet) setStorage(m machine) {
	var capacity int64
	for _, d := range m.drives {
		capacity += d.size
	}
	flash := count(m.drives, func(d drive) bool { return d.driveType == "SSD" })
	spinning := int64(len(m.drives)) - flash
	installable := slices.ContainsFunc(slices.Concat(m.drives, m.volumes), func(d drive) bool { return d.size >= 100*GB })

	l.set("disks", "all-flash", flash > 0)
	l.set("disks", "spinning", spinning > 0)
	l.set("disks", "mixed", flash > 0 && spinning > 0)
	l.set("storage-tb", capacity/TB, len(m.drives) > 0)
	l.set("nvme", true, slices.ContainsFunc(m.drives, func(d drive) bool { return d.nvme }))
	l.set("role", "storage", count(m.drives, func(d drive) bool { return d.size > TB }) > 5)
	l.set("san", true, len(m.volumes) > 0)
	l.set("control-plane", true, m.threads >= 4 && m.memoryGiB >= 16 && installable)
}

func count[T any](items []T, test func(T) bool) (n int64) {
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}
