package sandbox_test

import (
	"encoding/json"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/agent-classifier/agent-classifier/internal/printable"
	"github.com/agent-classifier/agent-classifier/internal/query"
	"github.com/agent-classifier/agent-classifier/internal/sandbox"
)

func number(text string) query.Result  { return query.Result{Type: query.Number, Text: text} }
func failed(cause string) query.Result { return query.Result{Failure: query.Failed, Cause: cause} }
func slip(kind query.Slip, cause string) query.Result {
	return query.Result{Failure: query.Failed, Cause: cause, Slip: kind}
}

func invalid(cause string) query.Result {
	return query.Result{Failure: query.Invalid, Cause: cause}
}

var _ = Describe("A pool", Ordered, ContinueOnFailure, func() {
	var pool *sandbox.Pool
	BeforeAll(func() {
		GinkgoT().Setenv("TZ", "Asia/Tokyo")
		pool = newPool(1)
	})

	DescribeTable("runs",
		func(text string, want query.Result) { Expect(run(pool, host, text, text)).To(HaveEach(want)) },
		func(text string, _ query.Result) string { return printable.Line(text, 60) },
		Entry(nil, `.cpu.count == 8`, yes),
		Entry(nil, `.gpus`, query.Result{Type: query.Null}),
		Entry(nil, `.disks`, query.Result{Type: query.Array}),
		Entry(nil, `.cpu`, query.Result{Type: query.Object}),
		Entry(nil, `.hostname + "\n"`, query.Result{Type: query.String, Text: "node-1\n"}),

		Entry(nil, `.serial == 9007199254740992`, no),
		Entry(nil, `.serial == 9007199254740993`, yes),
		Entry(nil, `.huge > 123456789012345678901234567889`, yes),
		Entry(nil, `.huge`, number("123456789012345678901234567890")),
		Entry(nil, `.round`, number("2")),
		Entry(nil, `.cpu.frequencyMegahertz`, number("2100.5")),
		Entry(nil, `1e21`, number("1000000000000000000000")),
		Entry(nil, `1e-7`, number("0.0000001")),
		Entry(nil, `-0.0`, number("0")),
		Entry(nil, `nan`, number("NaN")),
		Entry(nil, `infinite`, number("Inf")),
		Entry(nil, `-infinite`, number("-Inf")),

		Entry(nil, `empty`, slip(query.NoValue, "the query gives no value")),
		Entry(nil, `repeat(true)`, slip(query.SeveralValues, "the query gives several values")),
		Entry(nil, `true, error("late")`, failed("error: late")),
		Entry(nil, `halt`, failed("halt error: null")),
		Entry(nil, `.gpus[]`, slip(query.NullList, "cannot iterate over: null")),
		Entry(nil, `.gpus | keys`, slip(query.NullValue, "keys cannot be applied to: null")),
		Entry(nil, `error("cannot iterate over: null")`, failed("error: cannot iterate over: null")),
		Entry(nil, `error("a\nb\u001b[0m\u202e")`, failed(`error: a b\x1b[0m\u202e`)),
		Entry(nil, `error("x" * 1e6)`, failed("error: "+strings.Repeat("x", 192)+"…")),
		Entry(nil, `"x" * 65537`, failed("the query gives a value longer than 64 KiB")),

		Entry(nil, "true and\n  ) x", invalid(`line 2, column 3: unexpected token ")"`)),
		Entry(nil, ".cpu.count >\n", invalid("line 1, column 13: unexpected EOF after `.cpu.count >`")),
		Entry(nil, `"é" | size`, invalid("line 1, column 7: function not defined: size/0")),
		Entry(nil, ``, invalid(`line 1, column 1: missing query (try ".")`)),
		Entry(nil, strings.Repeat(" ", query.MaxLength-4)+"true", yes),
		Entry(nil, strings.Repeat(" ", query.MaxLength)+"true", invalid("line 1, column 16385: the query is longer than 16384 bytes")),

		Entry(nil, `[env, $ENV] == [{}, {}]`, yes),
		Entry(nil, `0 | localtime == gmtime and strflocaltime("%H %Z") == "00 UTC"`, yes),
		Entry(nil, `input_filename`, invalid("line 1, column 1: function not defined: input_filename/0")),
		Entry(nil, `import "a" as $a; $a`, invalid(`line 1, column 1: cannot load module: "a"`)),
		Entry(nil, `"a" | modulemeta`, failed(`cannot load module: "a"`)),
	)

	DescribeTable("places a problem at the mark",
		func(ctx SpecContext, marked string) {
			before, after, _ := strings.Cut(marked, "‸")
			Expect(pool.Compile(ctx, query.Extended, before+after)).To(HaveField("Offset", len(before)))
		},
		EntryDescription("%q"),
		Entry(nil, `.a ‸then`),
		Entry(nil, `.a == ‸“b”`),
		Entry(nil, `.a == 1 ‸"b"`),
		Entry(nil, `(.a == 1‸ `),
		Entry(nil, `.size + "size" + ‸size + size`),
		Entry(nil, `map(.) | ‸map | map(.)`),
		Entry(nil, `(1 as $x | $x), ‸$x, (2 as $x | $x)`),
		Entry(nil, "# f\n(def f: 1; f) | ‸f"),
		Entry(nil, `(label $out | break $out), break ‸$out`),
		Entry(nil, `.input, ‸inputs`),
	)

	It("compiles without running", func(ctx SpecContext) {
		Expect(pool.Compile(ctx, query.Extended, stuck)).To(BeNil())
	})

	It("gives every value, up to a failure", func(ctx SpecContext) {
		values := func(text string) (query.Output, error) {
			return pool.Values(ctx, query.Input{Inventory: []byte(host)}, text)
		}
		Expect(values(`empty`)).To(BeZero())
		Expect(values(`{serial}, "a", error("x")`)).To(Equal(query.Output{
			Values:  []json.RawMessage{[]byte(`{"serial":9007199254740993}`), []byte(`"a"`)},
			Failure: query.Failed, Cause: "error: x",
		}))
		Expect(values(`repeat("x" * 1e6)`)).To(And(HaveField("Values", HaveLen(8)), HaveField("Failure", query.Failed)))
		Expect(values(explosive)).To(HaveField("Failure", query.OverBudget))
	})

	DescribeTable("blames no query for an inventory",
		func(ctx SpecContext, inventory string) {
			Expect(pool.Run(ctx, query.Input{Inventory: []byte(inventory)}, []string{"true"})).Error().To(MatchError(query.ErrInventory))
			Expect(run(pool, host, "true")).To(HaveExactElements(yes))
		},
		Entry("that is cut short", `{"disks":[1,`),
		Entry("with more after it", `{} {}`),
		Entry("that is too large", `"`+strings.Repeat("x", 8<<20)+`"`),
	)

	DescribeTable("lets no query change what another sees, or its own next run",
		func(change string) {
			const constant = `{cpu: {count: 1, flags: [3, 1, 2]}, disks: [{name: 2}, {name: 1}]}`
			onConstant := `[` + constant + ` | tojson, (try (` + change + `) catch .)] | tojson`
			results := run(pool, host, "tojson", change, "tojson", onConstant, onConstant)
			Expect(results[1].Failure).To(BeElementOf(query.None, query.Failed))
			Expect(results[2]).To(Equal(results[0]))
			Expect(results[4]).To(And(Equal(results[3]), HaveField("Type", query.String)))
		},
		EntryDescription("%s"),
		Entry(nil, `del(.cpu.count, .disks[0], .cpu.flags[1:])`),
		Entry(nil, `del(.disks[0], .disks[1].name.x)`),
		Entry(nil, `.disks[] |= empty`),
		Entry(nil, `(.. | scalars) |= empty`),
		Entry(nil, `.cpu.flags[:1][0] = 0 | .cpu.count += 1`),
		Entry(nil, `.cpu.flags[:1] | (. + [0]), ([., [0]] | add), (.[1] = 0)`),
		Entry(nil, `[.cpu, {count: 0}] | add`),
		Entry(nil, `. * {cpu: {count: 0}}`),
		Entry(nil, `.cpu.flags | sort, reverse, unique`),
		Entry(nil, `.round + .huge`),
	)
})
