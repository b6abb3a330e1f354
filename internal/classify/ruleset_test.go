package classify_test

import (
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/agent-classifier/agent-classifier/internal/classify"
)

var _ = Describe("a rule set", func() {
	rule := func(namespace, name, value string) *classify.Rule {
		return &classify.Rule{Namespace: namespace, Name: name, Key: key, Value: value}
	}
	words := func(rules []*classify.Rule) (all []string) {
		for _, r := range rules {
			all = append(all, map[bool]string{true: "-"}[r.Deleting]+r.Title()+"="+r.Value)
		}
		return all
	}
	start := new(classify.RuleSet).With(rule("", "any", "x"), rule("east", "big", "big"), rule("west", "big", "big"))

	DescribeTable("gives the next set, and stays as it was",
		func(next *classify.RuleSet, want ...string) {
			Expect(words(next.Candidates("east"))).To(Equal(want))
			Expect(words(start.All())).To(Equal([]string{"any=x", "east/big=big", "west/big=big"}))
			Expect(&next.In("west")[0]).To(BeIdenticalTo(&start.In("west")[0]), "an untouched namespace is shared")
		},
		Entry("with an edit", start.With(rule("east", "big", "big")), "any=x", "east/big=big"),
		Entry("with another value", start.With(rule("east", "big", "huge")), "any=x", "-east/big=big", "east/big=huge"),
		Entry("with that undone", start.With(rule("east", "big", "huge")).With(rule("east", "big", "big")), "any=x", "-east/big=huge", "east/big=big"),
		Entry("without a rule", start.Without(rule("", "any", "")), "-any=x", "east/big=big"),
		Entry("with one forgotten", start.Forget(start.In("east")[0]), "any=x"),
	)

	It("has a namespace's oldest rules in force, and lets the next in when one is deleted", func() {
		var rules []*classify.Rule
		for i := range classify.MaxRules + 2 {
			rules = append(rules, rule("east", fmt.Sprint("r", i), "v"))
			rules[i].Created = time.Unix(int64(5000-i), 0)
		}
		full := new(classify.RuleSet).With(rules...)
		Expect(words(full.Excess("east"))).To(Equal([]string{"east/r1=v", "east/r0=v"}))
		Expect(words(full.Without(rules[7]).Excess("east"))).To(Equal([]string{"east/r0=v"}))
		Expect(words(full.With(rule("east", "a", "v")).Excess("east"))).To(ContainElement("east/a=v"))
	})
})
