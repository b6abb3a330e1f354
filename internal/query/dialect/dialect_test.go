package dialect_test

import (
	"os"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"github.com/agent-classifier/agent-classifier/internal/printable"
	"github.com/agent-classifier/agent-classifier/internal/query"
	"github.com/agent-classifier/agent-classifier/internal/query/dialect"
	"github.com/agent-classifier/agent-classifier/internal/synthetic"
)

func TestDialect(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Dialect")
}

func read(path string) []byte {
	data, err := os.ReadFile(path)
	Expect(err).NotTo(HaveOccurred())
	return data
}

var _ = Describe("Differences", func() {
	var cases struct {
		Different map[string]struct{ Query, Says, At, Portable string }
		Same      map[string]string
	}
	Expect(yaml.UnmarshalStrict(read("testdata/cases.yaml"), &cases)).To(Succeed())

	for name, c := range cases.Different {
		It("reports "+name, func() {
			found := dialect.Differences(c.Query)
			Expect(found).To(HaveExactElements(HaveField("Message", ContainSubstring(c.Says))))
			Expect(found[0].Message).To(Equal(printable.Line(found[0].Message, 140)))
			Expect(c.Query[found[0].Offset:]).To(HavePrefix(c.At))
			Expect(dialect.Differences(c.Portable)).To(BeEmpty())
			// Text that is not jq has no differences either, so show that this was read to its end.
			Expect(dialect.Differences(c.Portable + "\n| toboolean")).To(HaveLen(1))
		})
	}
	for name, text := range cases.Same {
		It("passes "+name, func() { Expect(dialect.Differences(text)).To(BeEmpty()) })
	}

	It("passes everyday queries", func() {
		queries := strings.Split(string(read("../lint/testdata/sound.jq")), "\n")
		for _, rule := range synthetic.Rules(20) {
			queries = append(queries, rule.Query)
		}
		for _, text := range queries {
			if text != "" && text[0] != '#' {
				Expect(dialect.Differences(text)).To(BeEmpty(), text)
			}
		}
	})

	It("gives the first five, each once", func() {
		found := dialect.Differences(`.a?//1 | abs | abs | trim | ltrim | rtrim | toboolean`)
		Expect(found).To(HaveExactElements(
			HaveField("Offset", 2), HaveField("Offset", 9), HaveField("Offset", 21), HaveField("Offset", 28), HaveField("Offset", 36)))
	})

	DescribeTable("ends with a few differences on the longest text", func(open, end string) {
		n := (query.MaxLength - 3) / len(open+end)
		Expect(len(dialect.Differences(strings.Repeat(open, n) + "abs" + strings.Repeat(end, n)))).To(BeNumerically("<=", 5))
	},
		Entry("of parentheses", "(", ")"),
		Entry("of calls", "last(", ")"),
		Entry("of operators", "abs+", ""),
		Entry("of bindings", "1+. as $x|", ""),
		Entry("of definitions", "1+def f:f;", ""),
		Entry("of tries", "try . as $x|", " catch ."),
		Entry("of strings", `"\(`, `)"`),
		Entry("of question marks", ".a?//", ""),
		Entry("of regexes", `scan("(?i)[B-𞥂]{999}")|`, ""),
	)
})
