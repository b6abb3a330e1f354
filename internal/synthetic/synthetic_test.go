package synthetic_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/itchyny/gojq"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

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

// answers runs a query on each host's inventory with bare gojq.
func answers(query string) []bool {
	parsed, err := gojq.Parse(query)
	Expect(err).NotTo(HaveOccurred())
	results := make([]bool, len(fleet))
	for i, inventory := range inventories {
		result, _ := parsed.Run(inventory).Next()
		Expect(result).To(BeAssignableToTypeOf(true), query)
		results[i] = result == true
	}
	return results
}

var inventories = make([]any, len(fleet))

var _ = BeforeSuite(func() {
	for i, h := range fleet {
		Expect(json.Unmarshal(encode(h.Inventory), &inventories[i])).To(Succeed())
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
			Expect(len(encode(h.Inventory))).To(BeNumerically("~", 5000, 3300))
			total += len(encode(h.Agent("a")))
		}
		Expect(total / len(fleet)).To(BeNumerically("~", 13700, 700))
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
