package classify_test

import (
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/api/validate/content"
	"pgregory.net/rapid"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/query"
)

var (
	someValue = rapid.SampledFrom([]string{"", "small", "large", strings.Repeat("a.", 31) + "a"})
	someText  = rapid.OneOf(someValue, rapid.String(), rapid.StringMatching(`(-|QUERYERROR)?[-a-c_. /é]{0,90}`))

	someRule = rapid.Custom(func(t *rapid.T) ruleCase {
		rule := ruleCase{
			Name:     rapid.StringMatching(`[a-d]`).Draw(t, "name"),
			Says:     rapid.SampledFrom([]string{"", "match", "error", "held"}).Draw(t, "says"),
			Cluster:  rapid.Bool().Draw(t, "cluster"),
			Deleting: rapid.Bool().Draw(t, "deleting"), Overridable: rapid.Bool().Draw(t, "overridable"),
		}
		if rule.Cluster {
			rule.Priority = rapid.Int32Range(-1, 1).Draw(t, "priority")
			rule.Computes = classify.ComputedVerdictOf(query.Result{Type: query.String, Text: someText.Draw(t, "text")}).Computed
		}
		if rule.Computes == "" {
			rule.Value = someValue.Draw(t, "value")
		}
		return rule
	})

	someCase = rapid.Custom(func(t *rapid.T) decisionCase {
		return decisionCase{
			Has:     rapid.Ptr(rapid.OneOf(someValue, rapid.Just("QUERYERROR-small")), true).Draw(t, "has"),
			Pin:     rapid.OneOf(rapid.Just[*string](nil), rapid.Ptr(someText, true)).Draw(t, "pin"),
			Written: rapid.Bool().Draw(t, "written"), NoInventory: rapid.Bool().Draw(t, "noInventory"),
			Rules: rapid.SliceOfDistinct(someRule, func(r ruleCase) ruleCase { return ruleCase{Name: r.Name, Cluster: r.Cluster} }).Draw(t, "rules"),
		}
	})
)

func forAll(property func(*rapid.T, Gomega, decisionCase)) func() {
	return func() {
		rapid.Check(GinkgoTB(), func(t *rapid.T) {
			for range 10 {
				property(t, NewWithT(t), someCase.Draw(t, "case"))
			}
		})
	}
}

var _ = Describe("any decision", func() {
	It("does not depend on the order of the rules", forAll(func(t *rapid.T, g Gomega, c decisionCase) {
		shuffled := rapid.Permutation(c.ballots()).Draw(t, "order")
		g.Expect(classify.Decide(c.host(), shuffled)).To(Equal(classify.Decide(c.host(), c.ballots())))
	}))

	It("changes nothing when it is made again", forAll(func(_ *rapid.T, g Gomega, c decisionCase) {
		host := c.host()
		changes := classify.Decide(host, c.ballots()).Changes()
		host.Labels = changes.Apply(host.Labels)
		if changes[key].Present && !slices.Contains(host.Written, key) {
			host.Written = append(host.Written, key)
		}
		g.Expect(classify.Decide(host, c.ballots()).Changes()).To(BeEmpty())
	}))

	It("writes only legal values", forAll(func(_ *rapid.T, g Gomega, c decisionCase) {
		g.Expect(content.IsLabelValue(classify.Decide(c.host(), c.ballots()).Changes()[key].Value)).To(BeEmpty())
	}))
})
