package synthetic

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Rule is a classification together with its right answers.
type Rule struct {
	Name, Key, Value, Query string
	// Target is empty for Agents.
	Target string

	limit    int64
	template template
}

// Rules returns n sound rules with distinct queries. No host matches two rules of one key, so assisted-service's
// controllers get them right too. The first rule matches every host, and none once it is Edited: applying, editing and
// deleting the rules each change every Agent.
func Rules(n int) []Rule { return rulesFrom(templates, n) }

func rulesFrom(templates []template, n int) []Rule {
	rules := make([]Rule, n)
	for i := range rules {
		t, round := templates[i%len(templates)], i/len(templates)
		if round > 0 {
			t.key = fmt.Sprintf("%s-%d", t.key, round)
			t.limit, t.editedLimit = t.limit+int64(round), t.editedLimit+int64(round)
		}
		rules[i] = t.rule(t.limit)
	}
	return rules
}

// Matches reports whether the rule's query is true of the host.
func (r Rule) Matches(h Host) bool { return r.template.matches(h, r.limit) }

// Edited returns the rule with another threshold, so that it matches other hosts.
func (r Rule) Edited() Rule {
	edited := r.template.rule(r.template.editedLimit)
	edited.Target = r.Target
	return edited
}

// Reworded returns the rule with another query that matches the same hosts.
func (r Rule) Reworded() Rule {
	r.Query = fmt.Sprintf("if %s then true else false end", r.Query)
	return r
}

// Object returns the rule as an AgentClassification, or with no namespace as a ClusterAgentClassification.
func (r Rule) Object(namespace string) *unstructured.Unstructured {
	kind, metadata := "ClusterAgentClassification", object{"name": r.Name}
	if namespace != "" {
		kind, metadata["namespace"] = "AgentClassification", namespace
	}
	spec := object{"labelKey": r.Key, "labelValue": r.Value, "query": r.Query}
	if r.Target != "" {
		spec["target"] = r.Target
	}
	return newObject(kind, metadata, spec, nil)
}

// Labels returns what the rules give the host, by labelKey.
func Labels(rules []Rule, h Host) map[string]string {
	labels := map[string]string{}
	for _, r := range rules {
		if r.Matches(h) {
			labels[r.Key] = r.Value
		}
	}
	return labels
}

// A template is a query with one number left open, and the same test in Go. Like the query, the test believes the report.
type template struct {
	key, value         string
	limit, editedLimit int64
	query              string
	matches            func(h Host, limit int64) bool
}

func (t template) rule(limit int64) Rule {
	return Rule{Name: t.key + "-" + t.value, Key: t.key, Value: t.value, Query: fmt.Sprintf(t.query, limit), limit: limit, template: t}
}

var templates = []template{
	{"supported", "true", 2, 1024, `.cpu.count >= %d`,
		func(h Host, n int64) bool { return h.CPU.Count >= n }},
	{"size", "small", 60 * GiB, 30 * GiB, `.memory.physicalBytes < %d`,
		func(h Host, n int64) bool { return h.Memory.PhysicalBytes < n }},
	{"size", "medium", 60 * GiB, 30 * GiB, `.memory.physicalBytes >= %[1]d and .memory.physicalBytes < 4 * %[1]d`,
		func(h Host, n int64) bool { return h.Memory.PhysicalBytes >= n && h.Memory.PhysicalBytes < 4*n }},
	{"size", "large", 60 * GiB, 30 * GiB, `.memory.physicalBytes >= 4 * %d`,
		func(h Host, n int64) bool { return h.Memory.PhysicalBytes >= 4*n }},
	{"storage", "large", 5, 3, `[.disks[]? | select(.sizeBytes > 1000000000000)] | length > %d`,
		func(h Host, n int64) bool { return count(h.Disks, func(d Disk) bool { return d.SizeBytes > TB }) > n }},
	{"arch", "x86", 4, 32, `.cpu.architecture == "x86_64" and .cpu.count >= %d`,
		func(h Host, n int64) bool { return h.CPU.Architecture == "x86_64" && h.CPU.Count >= n }},
	{"arch", "arm", 4, 100, `.cpu.architecture == "aarch64" and .cpu.count >= %d`,
		func(h Host, n int64) bool { return h.CPU.Architecture == "aarch64" && h.CPU.Count >= n }},
	{"form", "physical", 16, 48, `(.systemVendor.virtual | not) and .cpu.count >= %d`,
		func(h Host, n int64) bool { return !h.SystemVendor.Virtual && h.CPU.Count >= n }},
	{"form", "virtual", 2, 8, `.systemVendor.virtual == true and .cpu.count >= %d`,
		func(h Host, n int64) bool { return h.SystemVendor.Virtual && h.CPU.Count >= n }},
	{"hypervisor", "true", 32, 64, `any(.cpu.flags[]?; . == "vmx" or . == "svm") and .cpu.count >= %d`,
		func(h Host, n int64) bool { return h.CPU.canVirtualize() && h.CPU.Count >= n }},
	{"avx512", "true", 8, 32, `any(.cpu.flags[]?; . == "avx512f") and .cpu.count >= %d`,
		func(h Host, n int64) bool { return slices.Contains(h.CPU.Flags, "avx512f") && h.CPU.Count >= n }},
	{"gpu", "nvidia", 1, 2, `[.gpus[]? | select(.vendorID == "10de")] | length >= %d`,
		func(h Host, n int64) bool {
			return count(h.GPUs, func(g GPU) bool { return g.VendorID == "10de" }) >= n
		}},
	{"nvme", "true", 1, 6, `[.disks[]? | select(.name | startswith("nvme"))] | length >= %d`,
		func(h Host, n int64) bool {
			return count(h.Disks, func(d Disk) bool { return strings.HasPrefix(d.Name, "nvme") }) >= n
		}},
	{"flash", "true", 2, 5, `.disks // [] | map(select(.driveType == "SSD")) | length >= %d`,
		func(h Host, n int64) bool {
			return count(h.Disks, func(d Disk) bool { return d.DriveType == "SSD" }) >= n
		}},
	{"capacity", "high", 10 * TB, 3 * TB, `([.disks[]? | select(.driveType != "ODD") | .sizeBytes] | add // 0) >= %d`,
		func(h Host, n int64) bool {
			for _, d := range h.Disks {
				if d.DriveType != "ODD" {
					n -= d.SizeBytes
				}
			}
			return n <= 0
		}},
	{"network", "fast", 25000, 10000, `any(.interfaces[]?; .speedMbps >= %d)`,
		func(h Host, n int64) bool {
			return slices.ContainsFunc(h.Interfaces, func(i Interface) bool { return i.SpeedMbps >= n })
		}},
	{"jumbo", "true", 9000, 1500, `any(.interfaces[]?; .hasCarrier and .mtu >= %d)`,
		func(h Host, n int64) bool {
			return slices.ContainsFunc(h.Interfaces, func(i Interface) bool { return i.HasCarrier && i.MTU >= n })
		}},
	{"vendor", "dell", 32, 64, `(.systemVendor.manufacturer // "" | test("^dell"; "i")) and .cpu.count >= %d`,
		func(h Host, n int64) bool { return h.SystemVendor.Manufacturer == "Dell Inc." && h.CPU.Count >= n }},
	{"boot", "uefi", 8 * GiB, 100 * GiB, `.boot.currentBootMode == "uefi" and .memory.usableBytes >= %d`,
		func(h Host, n int64) bool { return h.Boot.CurrentBootMode == "uefi" && h.Memory.UsableBytes >= n }},
	{"installable", "true", 100 * GB, 500 * GB, `any(.disks[]?; .installationEligibility.eligible and .sizeBytes >= %d)`,
		func(h Host, n int64) bool {
			return count(h.Disks, func(d Disk) bool { return d.Eligibility.Eligible && d.SizeBytes >= n }) > 0
		}},
}
