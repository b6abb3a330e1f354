package report

import (
	"slices"
	"strconv"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/agent-classifier/agent-classifier/internal/hardware"
)

// factColumns are the main facts of $host, named by their paths there. A number stands alone, so that a spreadsheet can add it up.
var factColumns = []column{
	{"system.vendor", func(r *row) string { return ptr.Deref(r.facts.System.Vendor, "") }},
	{"system.model", func(r *row) string { return ptr.Deref(r.facts.System.Model, "") }},
	{"system.serial", func(r *row) string { return ptr.Deref(r.facts.System.Serial, "") }},
	{"cpu.arch", func(r *row) string { return ptr.Deref(r.facts.CPU.Arch, "") }},
	{"cpu.model", func(r *row) string { return ptr.Deref(r.facts.CPU.Model, "") }},
	{"cpu.count", func(r *row) string { return number(r.facts.CPU.Count) }},
	{"memory.gib", func(r *row) string { return number(r.facts.Memory.GiB) }},
	{"disks.count", func(r *row) string { return length(r.facts.Disks) }},
	{"disks.totalGB", func(r *row) string { return number(capacity(r.facts.Disks)) }},
	{"nics.count", func(r *row) string { return length(r.facts.NICs) }},
	{"nics.maxGbps", func(r *row) string { return number(fastest(r.facts.NICs)) }},
	{"accelerators.count", func(r *row) string { return length(r.facts.Accelerators) }},
	{"accelerators.model", func(r *row) string { return models(r.facts.Accelerators) }},
}

func number[T int | int64 | float64](n *T) string {
	if n == nil {
		return ""
	}
	return strconv.FormatFloat(float64(*n), 'f', -1, 64)
}

func length[T any](list []T) string {
	if list == nil {
		return ""
	}
	return strconv.Itoa(len(list))
}

// capacity is nil unless every disk's size is known.
func capacity(disks []hardware.Disk) *int64 {
	if disks == nil {
		return nil
	}
	var total int64
	for _, disk := range disks {
		if disk.GB == nil {
			return nil
		}
		total += *disk.GB
	}
	return &total
}

func fastest(nics []hardware.NIC) (gbps *float64) {
	for _, nic := range nics {
		if nic.Gbps != nil && (gbps == nil || *nic.Gbps > *gbps) {
			gbps = nic.Gbps
		}
	}
	return gbps
}

func models(cards []hardware.Accelerator) string {
	var names []string
	for _, card := range cards {
		if card.Model != nil {
			names = append(names, *card.Model)
		}
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), ", ")
}
