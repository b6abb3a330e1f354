package sandbox_test

import (
	"fmt"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/agent-classifier/agent-classifier/internal/query"
)

const (
	// explosive is 2^40 leaves in 40 small arrays.
	explosive = `reduce range(40) as $i (1; [., .])`
	// stuck never returns from one step.
	stuck = explosive + ` | . == .`
	// greedy asks for 2 GB in one step.
	greedy = `"x" * 2e9`
)

var overBudget = query.Result{Failure: query.OverBudget, Cause: "the query exceeds its budget of steps, time or memory"}

func hostWithDisks(count int) string {
	disks := make([]string, count)
	for i := range disks {
		disks[i] = fmt.Sprintf(`{"id":"/dev/disk/by-id/wwn-0x6%031x","name":"sd%[1]d","path":"/dev/sd%[1]d","driveType":"FC",`+
			`"vendor":"NETAPP","serial":"S%012[1]d","sizeBytes":%d,"installationEligibility":{"eligible":true},"ioPerf":{}}`, i, (i+1)<<30)
	}
	return `{"cpu":{"count":8},"disks":[` + strings.Join(disks, ",") + `]}`
}

var _ = Describe("The budget", func() {
	DescribeTable("stops one query of a batch, and no other",
		func(text string) {
			Expect(run(newPool(1), host, text, ".cpu.count == 8")).To(HaveExactElements(overBudget, yes))
		},
		Entry("an endless loop", `.cpu.count | until(. < 0; . + 1)`),
		Entry("an endless loop that catches errors", `def f: try f catch f; f`),
		Entry("an endless loop after the value", `true, (repeat(1) | empty)`),
		Entry("endless recursion", `def depth: 1 + depth; depth > 0`),
		Entry("an endless array", `[repeat(1)]`),
		Entry("a huge string in one step", greedy),
		Entry("a string just past the cap", `"x" * 22e7 | length`),
		Entry("a string that doubles", `reduce range(40) as $i ("x"; . + .) | length`),
		Entry("a huge array in one step", `[] | .[5e8] = 1`),
		Entry("many large strings", `[range(1000) | "x" * 1e6] | length`),
		Entry("a number that squares", `reduce range(40) as $i (3; . * .) > 0`),
		Entry("a shared structure, compared", stuck),
		Entry("a shared structure, printed", explosive+` | tojson`),
		Entry("a shared structure, flattened", explosive+` | flatten`),
		Entry("a shared structure, deleted from", explosive+` | del(.[0])`),
		Entry("a shared structure as an error", explosive+` | error`),
		Entry("a shared structure as a halt", explosive+` | halt_error`),
		Entry("a value too deep for the stack", `null | setpath([0] | until(length > 5e5; . + .); 1) | length`),
		Entry("a slow regular expression", `"a" * 1e6 | test("(a?){1000}b")`),
		Entry("a regular expression with many matches", `"a" * 1e6 | gsub("a"; "b")`),
		Entry("many large regular expressions", `[range(1e4) as $i | "a" | test("\($i)" + "a{1000}" * 100)]`),
		Entry("many slow steps", `("x" * 1e7) as $s | all(range(2e4); $s | length > 0)`),
	)

	It("finds the culprits of a batch, in a worker that has been used", func() {
		pool := newPool(1)
		run(pool, host, ".")
		Expect(run(pool, host, "true", greedy, greedy, "true", stuck, "false", greedy)).
			To(HaveExactElements(yes, overBudget, overBudget, yes, overBudget, no, overBudget))
	})

	It("ends a turn after the query that used it up", func(ctx SpecContext) {
		results, err := newPool(1).Run(ctx, query.Input{Inventory: []byte(host)}, slices.Repeat([]string{`all(range(1e4); . >= 0)`}, 10_000))
		Expect(err).NotTo(HaveOccurred())
		Expect(results).To(HaveEach(yes))
		Expect(len(results)).To(BeNumerically("<", 10_000))
	})

	It("is each query's own", func() {
		const costly = `all(range(1e4); . >= 0) and ("x" * 5e6 | length > 0)`
		queries := slices.Repeat([]string{costly}, 40)
		Expect(run(newPool(1), host, queries...)).To(HaveEach(yes))
	})

	It("grows with the inventory", func() {
		pool, text := newPool(1), `all(range(1e5); . >= 0)`
		Expect(run(pool, host, text)).To(HaveExactElements(overBudget))
		Expect(run(pool, hostWithDisks(1000), text)).To(HaveExactElements(yes))
	})

	It("lets ordinary queries work on 5,000 disks", func(ctx SpecContext) {
		pool, inventory := newPool(1), hostWithDisks(5000)
		Expect(run(pool, inventory,
			`[.disks[] | select(.sizeBytes > 1073741824)] | length == 4999`,
			`all(.disks[]; .name | test("^sd[0-9]+$"))`,
			`.disks | group_by(.vendor) | map(map(.sizeBytes) | add) | max > 1e15`,
			`.disks | sort_by(-.sizeBytes) | unique_by(.serial) | length == 5000`,
			`[.. | strings | ascii_downcase | select(contains("netapp"))] | length == 5000`,
			`walk(if type == "number" then 0 end) | .disks[-1].sizeBytes == 0`,
			`[paths] | length > 50000`,
			`tojson | fromjson | .cpu.count == 8`,
		)).To(HaveEach(yes))

		output, err := pool.Values(ctx, query.Input{Inventory: []byte(inventory)}, ".")
		Expect(err).NotTo(HaveOccurred())
		Expect(output.Values).To(HaveExactElements(HaveLen(len(inventory))))
	})

	DescribeTable("holds deep nesting in a query",
		func(open, middle, closing string) {
			depth := (query.MaxLength - len(middle)) / len(open+closing)
			text := strings.Repeat(open, depth) + middle + strings.Repeat(closing, depth)
			results := run(newPool(1), host, text, "true")
			Expect(results[0].Failure).To(BeElementOf(query.None, query.OverBudget))
			Expect(results[1]).To(Equal(yes))
		},
		Entry("parentheses", "(", ".", ")"),
		Entry("arrays", "[", ".", "]"),
		Entry("objects", "{a:", ".", "}"),
		Entry("signs", "-", "1", ""),
		Entry("strings", `"\(`, "1", `)"`),
		Entry("definitions", "def f:", ".", ";f"),
		Entry("calls", "first(", ".", ")"),
		Entry("alternatives", "", ".", "//."),
	)
})
