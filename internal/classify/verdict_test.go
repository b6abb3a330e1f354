package classify_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/query"
)

func text(s string) query.Result   { return query.Result{Type: query.String, Text: s} }
func number(s string) query.Result { return query.Result{Type: query.Number, Text: s} }

var _ = DescribeTable("the verdict of a query",
	func(result query.Result, kind classify.VerdictKind) {
		Expect(classify.VerdictOf(result).Kind).To(Equal(kind))
	},
	Entry("true", query.Result{Type: query.Boolean, Text: "true"}, classify.Match),
	Entry("false", query.Result{Type: query.Boolean, Text: "false"}, classify.NoMatch),
	Entry("null", query.Result{Type: query.Null}, classify.NoMatch),
	Entry(`the string "true"`, text("true"), classify.NotBoolean),
	Entry("an array", query.Result{Type: query.Array}, classify.NotBoolean),
	Entry("an error", query.Result{Failure: query.Failed}, classify.Failed),
	Entry("no compilation", query.Result{Failure: query.Invalid}, classify.Failed),
	Entry("an overrun", query.Result{Failure: query.OverBudget}, classify.OverBudget),
)

var _ = Describe("a computed value", func() {
	DescribeTable("is made legal",
		func(result query.Result, value string) {
			Expect(classify.ComputedVerdictOf(result)).To(Equal(classify.Verdict{Kind: classify.Match, Computed: value}))
		},
		Entry("a vendor", text("Dell Inc."), "Dell-Inc"),
		Entry("runs of illegal characters", text("(R) Xeon®  @ 2.1"), "R-Xeon-2.1"),
		Entry("legal punctuation", text("_x86_64--v.2-"), "x86_64--v.2"),
		Entry("63 characters", text(strings.Repeat("a", 63)), strings.Repeat("a", 63)),
		Entry("zero", number("0"), "0"),
		Entry("a fraction", number("0.5"), "0.5"),
		Entry("false", query.Result{Type: query.Boolean, Text: "false"}, "false"),
	)

	DescribeTable("is an error",
		func(result query.Result, cause string) {
			Expect(classify.ComputedVerdictOf(result)).To(And(HaveField("Kind", classify.Failed), HaveField("Cause", ContainSubstring(cause))))
		},
		Entry("a negative number", number("-1"), "negative"),
		Entry("not a number", number("NaN"), "finite"),
		Entry("infinity", number("Inf"), "finite"),
		Entry("an object", query.Result{Type: query.Object}, "an object"),
		Entry("empty text", text(""), "no letter or digit"),
		Entry("nothing legal", text("浪潮"), "no letter or digit"),
		Entry("an error label in disguise", text(" QUERYERROR!"), "reserved"),
	)

	It("is no match when null", func() {
		Expect(classify.ComputedVerdictOf(query.Result{Type: query.Null}).Kind).To(Equal(classify.NoMatch))
	})

	It("ends in a hash of all of it when too long", func() {
		// The hashes are the start of sha256sum's. They are on users' Agents, so they must never change.
		long := strings.Repeat("a", 63)
		Expect(classify.ComputedVerdictOf(text(long + "b")).Computed).To(Equal(long[:54] + "-97aa7c54"))
		Expect(classify.ComputedVerdictOf(text(long + "c")).Computed).To(Equal(long[:54] + "-36fc0615"))
	})
})
