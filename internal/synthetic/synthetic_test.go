package synthetic_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/itchyny/gojq"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/agent-classifier/agent-classifier/internal/inventory"
	"github.com/agent-classifier/agent-classifier/internal/synthetic"
)

func TestSynthetic(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Synthetic")
}

var fleet = synthetic.Fleet(1, 100)

func encode(v any) []byte {
	data, err := json.Marshal(v)
	Expect(err).NotTo(HaveOccurred())
	return data
}

// answers runs a query on each Agent's .status.inventory with bare gojq.
func answers(query string) []bool { return answersOn(inventories, query) }

func answersOn(inputs []any, query string) []bool {
	parsed, err := gojq.Parse(query)
	Expect(err).NotTo(HaveOccurred())
	results := make([]bool, len(fleet))
	for i, input := range inputs {
		result, _ := parsed.Run(input).Next()
		Expect(result).To(BeAssignableToTypeOf(true), query)
		results[i] = result == true
	}
	return results
}

var inventories, annotations = make([]any, len(fleet)), make([]any, len(fleet))

var _ = BeforeSuite(func() {
	for i, h := range fleet {
		agent := h.Agent("a")
		status, _, _ := unstructured.NestedFieldNoCopy(agent.Object, "status", "inventory")
		Expect(json.Unmarshal(encode(status), &inventories[i])).To(Succeed())
		Expect(json.Unmarshal([]byte(agent.GetAnnotations()[synthetic.InventoryAnnotation]), &annotations[i])).To(Succeed())
	}
})

var _ = Describe("A fleet", func() {
	It("depends on its seed alone", func() {
		Expect(synthetic.NewHost(1, 42).Agent("a")).To(Equal(fleet[42].Agent("a")))
		Expect(synthetic.NewHost(2, 42)).NotTo(Equal(fleet[42]))
	})

	It("has Agents of a real size, before the API server adds its metadata", func() {
		total := 0
		for _, h := range fleet {
			Expect(len(encode(h.Inventory))).To(And(BeNumerically(">", 1500), BeNumerically("<", 22000)))
			total += len(encode(h.Agent("a")))
		}
		Expect(total / len(fleet)).To(BeNumerically("~", 20500, 1500))
	})

	It("has hosts that can be claimed and hosts that cannot", func() {
		Expect(fleet).To(ContainElements(HaveField("Claimable()", true), HaveField("Claimed", true), HaveField("Approved", false)))
	})

	DescribeTable("has the traps of real inventories on some hosts",
		func(query string) { Expect(answers(query)).To(ContainElements(true, false)) },
		Entry("false is omitted", `.systemVendor | has("virtual")`),
		Entry("no gpus", `has("gpus")`),
		Entry("no disks", `has("disks")`),
		Entry("only a display adapter", `[.gpus[]?.vendorID] == ["102b"]`),
		Entry("an optical drive", `any(.disks[]?; .driveType == "ODD")`),
		Entry("no known link speed", `all(.interfaces[]; .speedMbps == -1)`),
		Entry("memory that is no whole number of GiB", `.memory.physicalBytes % 1073741824 != 0`),
		Entry("arm64", `.cpu.architecture == "aarch64"`),
	)

	DescribeTable("has each oddity among its first twenty hosts",
		func(query string) { Expect(answersOn(annotations, query)[:20]).To(ContainElements(true, false)) },
		Entry("a virtual floppy", `any(.disks[]?; .removable and .drive_type == "HDD" and .size_bytes == null)`),
		Entry("a USB stick", `any(.disks[]?; .removable and .installation_eligibility.eligible)`),
		Entry("FC paths", `any(.disks[]?; .drive_type == "FC" and .holders == "dm-1")`),
		Entry("iSCSI paths", `any(.disks[]?; .drive_type == "iSCSI" and .holders == "dm-0")`),
		Entry("dual-path drives", `any(.disks[]?; .drive_type == "HDD" and .holders != null)`),
		Entry("volumes that share a wwn", `[.disks[]? | select(.serial)] | (unique_by(.wwn) | length) < (unique_by(.serial) | length)`),
		Entry("a VLAN on a bond", `.interfaces[-2:] | map(.type) == ["bond", "vlan"] and .[1].ipv4_addresses != []`),
		Entry("an unnamed card", `any(.gpus[]?; .name == "unknown")`),
		Entry("placeholders", `.system_vendor.manufacturer | test("O.E.M.")`),
		Entry("only the usable memory", `.memory | .physical_bytes_method == "meminfo" and .physical_bytes == .usable_bytes`),
		Entry("no name", `.hostname == "localhost"`),
	)

	It("has in the status only the fields of the Agent CRD", func() {
		var known any
		Expect(json.Unmarshal(inventory.Sample(), &known)).To(Succeed())
		const fields = `[paths | map(strings)] | unique`
		Expect(answers(`(` + fields + `) - (` + string(encode(known)) + ` | ` + fields + `) - [["systemVendor", "virtual"]] == []`)).To(HaveEach(true))
	})

	It("has a storage host that fits in one request to etcd", func() {
		Expect(len(encode(synthetic.StorageHost().Agent("a")))).To(BeNumerically("<", 1400<<10))
	})
})

var _ = Describe("The rules", func() {
	rules := synthetic.Rules(45)

	DescribeTable("agree with their queries and never overlap",
		func(variant func(synthetic.Rule) synthetic.Rule) {
			taken := map[[2]string]bool{}
			for _, r := range rules {
				r = variant(r)
				for i, matched := range answers(r.Query) {
					Expect(r.Matches(fleet[i])).To(Equal(matched), "%s on host %d", r.Name, i)
					if slot := [2]string{r.Key, fleet[i].Name}; matched {
						Expect(taken[slot]).To(BeFalse(), "%s overlaps on host %d", r.Name, i)
						taken[slot] = true
					}
				}
			}
		},
		Entry("as they are", func(r synthetic.Rule) synthetic.Rule { return r }),
		Entry("edited", synthetic.Rule.Edited),
		Entry("reworded", synthetic.Rule.Reworded),
	)

	It("label every host, and relabel it once edited", func() {
		Expect(answers(rules[0].Query)).To(HaveEach(true))
		Expect(answers(rules[0].Edited().Query)).To(HaveEach(false))
	})

	It("each match some host", func() {
		for _, r := range rules[:20] {
			Expect(slices.ContainsFunc(fleet, r.Matches)).To(BeTrue(), r.Name)
		}
	})
})
