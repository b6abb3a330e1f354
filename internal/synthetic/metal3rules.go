package synthetic

import "slices"

// Metal3Rules is as Rules, for BareMetalHosts. They have to be cluster-wide.
func Metal3Rules(n int) []Rule {
	rules := rulesFrom(metal3Templates, n)
	for i := range rules {
		rules[i].Target = "BareMetalHost"
	}
	return rules
}

var metal3Templates = []template{
	templates[0],
	{"size", "small", 60 << 10, 30 << 10, `.ramMebibytes < %d`,
		func(h Host, n int64) bool { return h.machine.memoryGiB<<10 < n }},
	{"size", "large", 60 << 10, 30 << 10, `.ramMebibytes >= %d`,
		func(h Host, n int64) bool { return h.machine.memoryGiB<<10 >= n }},
	{"storage", "large", 5, 3, `[.storage[]? | select(.sizeBytes > 1000000000000)] | length > %d`,
		func(h Host, n int64) bool {
			return count(h.Disks, func(d Disk) bool { return d.SizeBytes > TB && d.DriveType != "Multipath" }) > n
		}},
	{"arch", "x86", 4, 32, `.cpu.arch == "x86_64" and .cpu.count >= %d`,
		func(h Host, n int64) bool { return h.CPU.Architecture == "x86_64" && h.CPU.Count >= n }},
	{"hypervisor", "true", 32, 64, `any(.cpu.flags[]?; . == "vmx" or . == "svm") and .cpu.count >= %d`,
		func(h Host, n int64) bool { return h.CPU.canVirtualize() && h.CPU.Count >= n }},
	{"nvme", "true", 1, 6, `[.storage[]? | select(.type == "NVME")] | length >= %d`,
		func(h Host, n int64) bool { return count(h.machine.drives, func(d drive) bool { return d.nvme }) >= n }},
	{"network", "fast", 25, 10, `any(.nics[]?; .speedGbps >= %d)`,
		func(h Host, n int64) bool {
			return slices.ContainsFunc(h.machine.ports, func(p port) bool { return p.gbps >= n })
		}},
	{"vendor", "dell", 32, 64, `(.systemVendor.manufacturer // "" | test("^dell"; "i")) and .cpu.count >= %d`,
		func(h Host, n int64) bool { return h.SystemVendor.Manufacturer == "Dell Inc." && h.CPU.Count >= n }},
}
