package classify_test

import (
	"encoding/json"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/query"
	"github.com/agent-classifier/agent-classifier/internal/synthetic"
)

func agentWith(inventory string) *v1beta1.Agent {
	agent := &v1beta1.Agent{}
	agent.Status.Inventory.Raw = []byte(inventory)
	return agent
}

var _ = Describe("A packed host", func() {
	DescribeTable("gives queries and the record what it gave before, in far less memory", func(first string) {
		var packer classify.Packer
		previous := packer.HostOf(agentWith(first), false, nil)
		before, after := 0, 0
		for i, made := range synthetic.Fleet(1, 50) {
			raw, err := json.Marshal(made.Agent("lab").Object["status"].(map[string]any)["inventory"])
			Expect(err).NotTo(HaveOccurred())
			agent, described := agentWith(string(raw)), i%2 == 0
			plain := classify.HostOf(agent)
			if described {
				Expect(plain.Describe(nil)).To(Succeed())
			}
			packed := packer.HostOf(agent, described, previous)
			Expect(packed.Input(query.Extended)).To(Equal(plain.Input(query.Extended)))
			Expect(packed.Fingerprint()).To(Equal(plain.Fingerprint()))
			Expect(packed.SameInput(packer.HostOf(agent, described, nil))).To(BeTrue())
			Expect(packed.SameInput(previous)).To(BeFalse())
			previous, before, after = packed, before+len(plain.Inventory)+len(plain.Hardware), after+cap(packed.Inventory)+cap(packed.Hardware)
		}
		Expect(after).To(BeNumerically("<", before*6/10))
	},
		Entry("after a tiny first host", `{"a":1}`),
		Entry("after a huge one", `{"a":"`+strings.Repeat("0123456789", 20_000)+`"}`),
	)

	report := func(text string) func(*v1beta1.Agent) {
		return func(a *v1beta1.Agent) { a.Annotations = map[string]string{v1beta1.InventoryAnnotation: text} }
	}
	nothing := func(*v1beta1.Agent) {}
	DescribeTable("keeps the documents of its last version only if nothing that makes them has changed", func(setUp, change func(*v1beta1.Agent), kept bool) {
		var packer classify.Packer
		agent := agentWith(`{"hostname":"a"}`)
		setUp(agent)
		last := packer.HostOf(agent, true, nil)
		change(agent)
		host := packer.HostOf(agent, true, last)
		Expect(host.Input(query.Extended)).To(Equal(packer.HostOf(agent, true, nil).Input(query.Extended)))
		shared := &host.Inventory[0] == &last.Inventory[0]
		Expect(shared).To(Equal(kept))
	},
		Entry("a label", report(`{"hostname":"b"}`), func(a *v1beta1.Agent) { a.Labels = map[string]string{"a": "b"} }, true),
		Entry("the inventory", nothing, func(a *v1beta1.Agent) { a.Status.Inventory.Raw = []byte(`{"hostname":"b"}`) }, false),
		Entry("the report", report(`{"hostname":"b"}`), report(`{"hostname":"c"}`), false),
		Entry("a blank report in the place of none", nothing, report(""), false),
		Entry("spec.hostname", nothing, func(a *v1beta1.Agent) { a.Spec.Hostname = "b" }, false),
	)
})
