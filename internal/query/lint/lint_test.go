package lint_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/itchyny/gojq"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"

	"github.com/agent-classifier/agent-classifier/config"
	"github.com/agent-classifier/agent-classifier/internal/inventory"
	"github.com/agent-classifier/agent-classifier/internal/query"
	"github.com/agent-classifier/agent-classifier/internal/query/lint"
)

func TestLint(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Lint")
}

// sparse lacks some fields of the schema, and has two that are newer.
const sparse = `{"cpu":{"count":2,"sockets":1},"memory":{"physicalBytes":1},"tpm":{"version":"2.0"},
	"disks":[{"name":"sda","sizeBytes":1},{"name":"sr0"}]}`

// Of these two values of $host, the second knows little.
const (
	described = `{"cpu":{"count":8},"memory":{"gib":64},"disks":[{"gb":960,"kind":"ssd"}],"nics":[{"gbps":25}]}`
	vague     = `{"cpu":{"count":2},"memory":{"gib":null},"disks":[],"nics":[{"gbps":1},{"gbps":null}]}`
)

var (
	typical = inventory.Census{inventory.ShapeOf(inventory.Sample(), nil): 3, {}: 1}
	fleet   = inventory.Census{
		inventory.ShapeOf(inventory.Sample(), []byte(described)): 2, inventory.ShapeOf(inventory.Sample(), nil): 1,
		inventory.ShapeOf([]byte(sparse), []byte(vague)): 1,
	}
	known = lint.Knowledge{Schema: inventory.MustParseSchema(config.AgentCRD), Anywhere: fleet, InScope: fleet}
)

func read(name string) []byte {
	data, err := os.ReadFile("testdata/" + name)
	Expect(err).NotTo(HaveOccurred())
	return data
}

func soundQueries() (queries []string) {
	for line := range strings.SplitSeq(string(read("sound.jq")), "\n") {
		if line != "" && line[0] != '#' {
			queries = append(queries, line)
		}
	}
	return queries
}

var _ = Describe("a sound query", func() {
	for _, text := range soundQueries() {
		It(text, func() {
			parsed, err := gojq.Parse(text)
			Expect(err).NotTo(HaveOccurred())
			Expect(gojq.Compile(parsed, query.Extended.Options()...)).Error().NotTo(HaveOccurred())
			Expect(lint.Query(text, known)).To(BeEmpty())
			// Lint is silent on text that it gives up on, so show that it read this to the end.
			Expect(lint.Query("("+text+"\n) and now", known)).To(HaveExactElements(HaveField("Reason", lint.ReadsClock)))
		})
	}
})

var _ = Describe("a faulty query", func() {
	var cases map[string][]struct {
		Query, Says, At string
		Refused         bool
	}
	Expect(yaml.UnmarshalStrict(read("faulty.yaml"), &cases)).To(Succeed())
	for reason, list := range cases {
		for _, c := range list {
			It(c.Query, func() {
				Expect(lint.Query(c.Query, known)).To(HaveExactElements(And(
					HaveField("Reason", reason),
					HaveField("Refuse", reason == lint.UnknownField || c.Refused),
					HaveField("Message", ContainSubstring(c.Says)),
					HaveField("Offset", strings.Index(c.Query, c.At)),
				)))
			})
		}
	}
})

var _ = DescribeTable("an unknown field gets a near one, or else the way to read it",
	func(field, advice string) {
		Expect(lint.ValueQuery(field, known)).To(HaveExactElements(HaveField("Message", "the inventory has no field "+field+advice)))
	},
	EntryDescription("%s%s"),
	Entry(nil, ".cpu.cuont", "; the nearest is .cpu.count"),
	Entry(nil, ".cpu.coreCount", "; the nearest is .cpu.count"),
	Entry(nil, ".count", "; the nearest is .cpu.count"),
	Entry(nil, ".cpu.arch", "; the nearest is .cpu.architecture; a cluster-wide rule can read $host.cpu.arch"),
	Entry(nil, ".cpu.vendor", "; a cluster-wide rule can read $host.cpu.vendor"),
	Entry(nil, ".disks[].nmae", "; the nearest is .disks[].name"),
	Entry(nil, ".interfaces[].mut", "; the nearest is .interfaces[].mtu"),
	Entry(nil, ".disks[].rotational", " (if you do mean it, write .rotational?)"),
	Entry(nil, ".cpu.a", " (if you do mean it, write .a?)"),
	Entry(nil, ".spec", " (if you do mean it, write .spec?)"),
)

var _ = Describe("what is known", func() {
	elsewhere := lint.Knowledge{Schema: known.Schema, Anywhere: fleet, InScope: typical}

	It("accepts a field that only an Agent out of scope has, but never suggests it", func() {
		Expect(lint.Query(`.tpm.version == "2.0"`, elsewhere)).To(BeEmpty())
		Expect(lint.Query(`.cpu.socket > 1`, elsewhere)).To(HaveExactElements(HaveField("Message", Not(ContainSubstring("sockets")))))
	})

	It("minds a missing field only on Agents in scope that have an inventory", func() {
		Expect(lint.Query(`.cpu.clockMegahertz < 2000`, elsewhere)).To(BeEmpty())
	})

	It("refuses nothing without a schema", func() {
		Expect(lint.Query(`.cpu.cuont > 4`, lint.Knowledge{})).To(BeEmpty())
	})

	It("knows $host without a schema", func() {
		Expect(lint.Query(`$host.cpu.cuont > 4`, lint.Knowledge{})).To(HaveExactElements(HaveField("Refuse", true)))
	})

	It("knows $host in a fleet whose inventories may have any field", func() {
		opaque := lint.Knowledge{Schema: known.Schema, Anywhere: inventory.Census{inventory.ShapeOf([]byte(`{"a":1,`), nil): 1}}
		Expect(lint.Query(`.cpu.cuont > $host.cpu.cuont`, opaque)).To(HaveExactElements(HaveField("Message", ContainSubstring("$host.cpu.count"))))
	})

	It("lets a valueQuery give any type", func() {
		Expect(lint.ValueQuery(`.cpu.count`, known)).To(BeEmpty())
		Expect(lint.ValueQuery(`.cpu.cuont`, known)).To(HaveExactElements(HaveField("Refuse", true)))
	})
})

func repeated(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i+1, i)
	}
	return text.String()
}

var _ = DescribeTable("text that lint gives up on",
	func(text string) { Expect(lint.Query(text, known)).To(BeEmpty()) },
	Entry("not jq", `.cpu.cuont >`),
	Entry("too long", ".cpu.cuont"+strings.Repeat(" ", query.MaxLength)),
	Entry("deep parentheses", strings.Repeat("(", 8000)+".cuont"+strings.Repeat(")", 8000)),
	Entry("deep signs", strings.Repeat("-", 16000)+".cuont"),
	Entry("deep patterns", ".cuont as "+strings.Repeat("[", 8000)+"$x"+strings.Repeat("]", 8000)+" | 1"),
	Entry("calls that double", "def f0: .cuont;"+repeated("def f%[1]d: f%[2]d + f%[2]d;", 200)+"f200"),
	Entry("literals that double", `"a" as $v0 | `+repeated("($v%[2]d, $v%[2]d) as $v%[1]d | ", 100)+"$host.tpm == $v100"),
	Entry("arguments that double", "def f0(g): g;"+repeated("def f%[1]d(g): f%[2]d(g + g);", 100)+"f100(.cuont)"),
)

var _ = Describe("findings", func() {
	It("are few, with refusals first", func() {
		findings := lint.Query("now"+repeated(" + .wrong%d_%d", 100), known)
		Expect(findings).To(HaveLen(6))
		Expect(findings[0].Refuse).To(BeTrue())
		Expect(findings[5].Reason).To(Equal(lint.ReadsClock))
	})

	It("are short printable lines that point into the query, for any mix of queries", func() {
		parts := append(soundQueries(), ".cuont", `."\u001b\n`+strings.Repeat("é", 99)+`"`, ".[]", ".[0]", ".cpu", ".disks", "0", "empty",
			"$host", "$host.tpm", "$host.cuont", ".disks[].driveType", `"\u001b`+strings.Repeat("é", 99)+`"`, `""`, `incidr("é")`)
		joints := []string{" | ", ", ", " // ", " < ", " == ", " and ", " or ", " + ", " |= ", " as $x | ", " as {$cpu} | "}
		rapid.Check(GinkgoT(), func(t *rapid.T) {
			text := "."
			for range rapid.IntRange(1, 6).Draw(t, "parts") {
				text = "(" + text + ")" + rapid.SampledFrom(joints).Draw(t, "joint") + "(" + rapid.SampledFrom(parts).Draw(t, "part") + "\n)"
			}
			for _, f := range lint.Query(text, known) {
				NewWithT(t).Expect(f.Message).To(MatchRegexp(`^[ -~]{1,300}$`))
				NewWithT(t).Expect(f.Offset).To(And(BeNumerically(">=", 0), BeNumerically("<", len(text))))
			}
		})
	})
})
