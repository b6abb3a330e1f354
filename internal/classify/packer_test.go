package classify_test

import (
	"encoding/json"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/query"
	"github.com/agent-classifier/agent-classifier/internal/synthetic"
)

var _ = Describe("A packed host", func() {
	DescribeTable("gives queries and the record what it gave before, in far less memory", func(first string) {
		var packer classify.Packer
		packer.Pack(&classify.Host{Inventory: []byte(first)})
		var previous classify.Host
		before, after := 0, 0
		for i, made := range synthetic.Fleet(1, 50) {
			raw, err := json.Marshal(made.Agent("lab").Object["status"].(map[string]any)["inventory"])
			Expect(err).NotTo(HaveOccurred())
			plain := classify.Host{Inventory: raw}
			if i%2 == 0 {
				Expect(plain.Describe(nil)).To(Succeed())
			}
			packed := packer.Pack(new(plain))
			Expect(packed.Input(query.Extended)).To(Equal(plain.Input(query.Extended)))
			Expect(packed.Fingerprint()).To(Equal(plain.Fingerprint()))
			Expect(packed.SameInput(packer.Pack(new(plain)))).To(BeTrue())
			Expect(packed.SameInput(&previous)).To(BeFalse())
			previous, before, after = *packed, before+len(plain.Inventory)+len(plain.Hardware), after+cap(packed.Inventory)+cap(packed.Hardware)
		}
		Expect(after).To(BeNumerically("<", before*6/10))
	},
		Entry("after a tiny first host", `{"a":1}`),
		Entry("after a huge one", `{"a":"`+strings.Repeat("0123456789", 20_000)+`"}`),
	)
})
