package eval

import (
	"encoding/json"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/agent-classifier/agent-classifier/internal/inventory"
	"github.com/agent-classifier/agent-classifier/internal/query"
)

func TestEval(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Eval")
}

var _ = Describe("a host's output", func() {
	DescribeTable("is bounded by its share", func(hosts, kib int, says string) {
		text := func(length int) json.RawMessage { return []byte(`"` + strings.Repeat("x", length) + `"`) }
		output := query.Output{Values: []json.RawMessage{text((kib - 1) << 10)}}
		Expect(bounded(output, hosts).Failure).To(Equal(query.None))
		output.Values = append(output.Values, text(1<<10))
		Expect(bounded(output, hosts)).To(And(HaveField("Values", BeEmpty()), HaveField("Cause", ContainSubstring(says))))
	},
		Entry("alone", 1, 8192, "8 MiB"),
		Entry("among some", 128, 1024, "1024 KiB, the limit for each of 128 hosts"),
		Entry("among many", 35_000, 64, "64 KiB"),
	)

	It("can be a whole inventory on a large fleet", func() {
		output := query.Output{Values: []json.RawMessage{inventory.Sample()}}
		Expect(bounded(output, 35_000).Failure).To(Equal(query.None))
	})
})
