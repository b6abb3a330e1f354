package breakdown_test

import (
	"context"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/agent-classifier/agent-classifier/internal/query"
	"github.com/agent-classifier/agent-classifier/internal/query/breakdown"
	"github.com/agent-classifier/agent-classifier/internal/sandbox"
)

func TestBreakdown(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Breakdown")
}

const host = `{"hostname":"node\u202e1","cpu":{"count":8,"architecture":"x86_64"},"memory":{"physicalBytes":34359738368,"usableBytes":34359738367},
	"disks":[{"sizeBytes":1099511627776},{"sizeBytes":549755813888}]}`

const hardware = `{"memory":{"gib":64},"system":{"virtual":false},"disks":[{"kind":"ssd"},{"kind":"hdd"}],"addresses":["192.0.2.1"]}`

var marks = map[breakdown.Outcome]string{breakdown.Held: "✓", breakdown.NotHeld: "✗", breakdown.Failed: "!"}

func outline(part breakdown.Part, indent string) []string {
	words := []string{indent + marks[part.Outcome], strings.TrimSpace(part.Keyword + " " + part.Text)}
	if part.Means != "" {
		words = append(words, "<is "+part.Means+">")
	}
	for _, value := range part.Saw {
		words = append(words, "<"+value.String()+">")
	}
	if part.Cause != "" {
		words = append(words, "<"+part.Cause+">")
	}
	lines := []string{strings.Join(words, " ")}
	for _, child := range part.Parts {
		lines = append(lines, outline(child, indent+string(part.Operator)+" ")...)
	}
	return lines
}

var _ = Describe("Query", func() {
	var pool *sandbox.Pool
	BeforeEach(func() {
		pool = sandbox.NewPool(1)
		DeferCleanup(pool.Close)
	})
	explained := func(text string) breakdown.Part {
		GinkgoHelper()
		part, err := breakdown.Query(context.Background(), pool, query.Input{Inventory: []byte(host), Host: []byte(hardware)}, text)
		Expect(err).NotTo(HaveOccurred())
		return part
	}

	// The first line of each outline holds the query.
	DescribeTable("outlines",
		func(lines ...string) {
			_, text, _ := strings.Cut(lines[0], " ")
			text, _, _ = strings.Cut(text, " <")
			Expect(outline(explained(text), "")).To(Equal(lines))
		},
		Entry("a size", `✗ .memory.physicalBytes >= 64 * 1073741824 <34359738368, 32 GiB>`),
		Entry("a size just short", `✓ .memory.usableBytes > 1 <34359738367, 31.99 GiB>`),
		Entry("a sum of sizes", `✓ .disks | map(.sizeBytes) | add > 1 <1649267441664, 1.5 TiB>`),
		Entry("a size in other units", `✓ .memory.physicalBytes / 1024 > 1 <33554432>`),
		Entry("two sides", `✓ .cpu.count > (.disks | length) <8> <2>`),
		Entry("an absent field", `✗ .systemVendor.virtual <null>`),
		Entry("a negated leaf", `✓ .systemVendor.virtual | not <null>`),
		Entry("the input of a test, made printable", `✓ .hostname | test("^node") <"node\u202e1">`),
		Entry("a call", `✓ has("cpu")`),
		Entry("each element of any", `✓ any(.disks[]; .sizeBytes > 1) <1099511627776, 549755813888>`),
		Entry("each element of all", `✗ .disks | all(.name == "a" and (.sizeBytes | . > 1)) <null, null> <1099511627776, 549755813888>`),
		Entry("any of nothing", `✗ any(.gpus[]?; .vendor == "x")`),
		Entry("a chain",
			`✗ .cpu.count > 4 and .cpu.architecture == "arm64" and (.gpus or .disks[0].sizeBytes > 0)`,
			`and ✓ .cpu.count > 4 <8>`,
			`and ✗ .cpu.architecture == "arm64" <"x86_64">`,
			`and ✓ (.gpus or .disks[0].sizeBytes > 0)`,
			`and or ✗ .gpus <null>`,
			`and or ✓ .disks[0].sizeBytes > 0 <1099511627776, 1 TiB>`),
		Entry("a negated chain",
			`✗ (.gpus or true) | not`,
			`not ✓ (.gpus or true)`,
			`not or ✗ .gpus <null>`,
			`not or ✓ true`),
		Entry("a not of the query's own", `✓ def not: .; (.gpus or true) | not <true>`),
		Entry("definitions, bindings and pipes",
			`✗ def twice: . * 2; .cpu as {$count} | .disks | length == 2 and ($count | twice) == 8`,
			`and ✓ length == 2 <2>`,
			`and ✗ ($count | twice) == 8 <16>`),
		Entry("the branch that is taken, and no later one",
			`✓ if .cpu.count >= 64 then "large" elif .cpu.count >= 8 then .cpu.architecture elif error then 1 else "small" end`,
			`if ✗ if .cpu.count >= 64 <8>`,
			`if ✓ elif .cpu.count >= 8 <8>`,
			`if ✓ then .cpu.architecture <"x86_64">`),
		Entry("an if in an else, after a binding",
			`✗ .cpu.count as $n | if $n > 8 then 1 else if $n > 4 and .gpus then 2 else null end end`,
			`if ✗ if $n > 8 <8>`,
			`if ✗ else if $n > 4 and .gpus then 2 else null end`,
			`if if ✗ if $n > 4 and .gpus`,
			`if if and ✓ $n > 4 <8>`,
			`if if and ✗ .gpus <null>`,
			`if if ✗ else null`),
		Entry("an if with no else", `✓ .cpu.count | if . > 8 then 1 end`, `if ✗ if . > 8 <8>`, `if ✓ else . <8>`),
		Entry("a condition that fails",
			`! if .gpus[] then 1 else 2 end <cannot iterate over: null>`,
			`if ! if .gpus[] <cannot iterate over: null>`),
		Entry("an if whose value is worked on",
			`✓ if .gpus then "A" else "B" end | ascii_downcase`,
			`if ✗ if .gpus <null>`,
			`if ✓ else "B"`,
			`if ✓ | ascii_downcase <"b">`),
		Entry("conditions with names",
			`✓ def big: .cpu.count > 8; (.disks | length > 1) as $many | if big then 1 elif $many then 2 else 3 end`,
			`if ✗ if big <is .cpu.count > 8> <8>`,
			`if ✓ elif $many <is (.disks | length > 1)> <2>`,
			`if ✓ then 2`),
		Entry("arguments that have the names of parameters",
			`✓ def tier($a; $b): if $a > $b then "x" else "y" end; 1 as $a | .cpu.count as $b | tier($b; $a)`,
			`if ✓ if $a > $b <8> <1>`,
			`if ✓ then "x"`),
		Entry("an argument that is a condition",
			`✗ def both(f): f and true; both(.cpu.count > 8)`,
			`and ✗ f <is .cpu.count > 8> <8>`,
			`and ✓ true`),
		Entry("an argument that is a constant", `✓ def both($n): $n and true; both(5)`, `and ✓ $n <5>`, `and ✓ true`),
		Entry("a function whose variable is bound again", `✓ 1 as $n | def f: $n + 1; 5 as $n | f <2>`),
		Entry("a variable that a pattern binds again", `✓ 1 as $count | .cpu as {$count} | $count <8>`),
		Entry("a function that calls itself", `✓ def f: if . > 0 then . - 1 | f else "end" end; .cpu.count | f <"end">`),
		Entry("a function inside any", `✓ def big: .sizeBytes > 1; any(.disks[]; big) <1099511627776, 549755813888>`),
		Entry("a test inside any", `✗ any(.cpu.architecture; startswith("a")) <"x86_64">`),
		Entry("what $host holds",
			`✓ if $host.memory.gib >= 256 or $host.system.virtual then 1 elif any($host.disks[]?; .kind == "nvme") then 2 else 3 end`,
			`if ✗ if $host.memory.gib >= 256 or $host.system.virtual`,
			`if or ✗ $host.memory.gib >= 256 <64>`,
			`if or ✗ $host.system.virtual <false>`,
			`if ✗ elif any($host.disks[]?; .kind == "nvme") <"ssd", "hdd">`,
			`if ✓ else 3`),
		Entry("a variable inside any", `✓ "hdd" as $k | any($host.disks[]; .kind == $k) <"ssd", "hdd">`),
		Entry("a subnet", `✗ any($host.addresses[]; incidr("10.0.0.0/8")) <"192.0.2.1">`),
		Entry("a default", `✓ .bmcAddress // "none" <null>`),
		Entry("alternatives",
			`✓ .bmcAddress // .gpus[]? // .cpu.count // error`,
			`// ✗ .bmcAddress <null>`,
			`// ✗ // .gpus[]?`,
			`// ✓ // .cpu.count <8>`),
		Entry("an alternative of several values", `✓ (null, .cpu.count) // .hostname <8>`),
		Entry("an if that falls to a default",
			`✓ if .gpus then "gpu" else null end // "plain"`,
			`// ✗ if .gpus then "gpu" else null end`,
			`// if ✗ if .gpus <null>`,
			`// if ✗ else null`,
			`// ✓ // "plain"`),
		Entry("a part that fails",
			`! .cpu.count > 4 and .gpus[].vendor == "x" <cannot iterate over: null>`,
			`and ✓ .cpu.count > 4 <8>`,
			`and ! .gpus[].vendor == "x" <cannot iterate over: null>`),
		Entry("a pipe of several values", `! .disks[].sizeBytes | . > 1 and . > 2 <1099511627776, 549755813888> <the query gives several values>`),
		Entry("alternative patterns", `✓ .cpu as [$c] ?// $c | $c and true <{"architecture":"x86_64","count":8}>`),
		Entry("a runaway", `! true and until(false; .) <the query exceeds its budget of steps, time or memory>`),
		Entry("a runaway that jq skips",
			`✓ true or until(false; .)`,
			`or ✓ true`,
			`or ! until(false; .) <the query exceeds its budget of steps, time or memory>`),
		Entry("an invalid query", `! true and nope <line 1, column 10: function not defined: nope/0>`),
	)

	It("drops comments and line breaks", func() {
		Expect(explained(".cpu.count>4 # big\nand true").Text).To(Equal(".cpu.count > 4 and true"))
	})

	It("cuts long values short", func() {
		Expect(explained(`[range(1000)] == []`).Saw).To(HaveExactElements(HaveField("JSON", MatchRegexp(`^\[0,1,.{114}…$`))))
	})

	It("leaves whole a query with too many parts", func() {
		text := strings.Repeat(".cpu and ", 1000) + "true"
		Expect(explained(text)).To(Equal(breakdown.Part{Text: text, Outcome: breakdown.Held}))
	})

	It("reports the pool's error", func(ctx SpecContext) {
		Expect(breakdown.Query(ctx, pool, query.Input{Inventory: []byte("{")}, "true")).Error().To(MatchError(query.ErrInventory))
	})
})
