package classify_test

import (
	"fmt"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"pgregory.net/rapid"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/classify"
)

var _ = Describe("the record", func() {
	const history = ";2027-01-05T18:00:00Z;1a2b3c4d;hardware:size=large;rule:arch,flag="
	now := time.Date(2027, 2, 1, 0, 0, 0, 0, time.UTC)
	byRule := func(*classify.Settlement) classify.Cause { return classify.RuleCause }

	It("is read and written in one form", func() {
		const text = "v1;arch=x86_64,empty=,size=small" + history
		record := classify.ParseRecord(text)
		Expect(record.Owned).To(Equal(map[string]string{"arch": "x86_64", "empty": "", "size": "small"}))
		Expect(record.Moves).To(Equal([]classify.Move{
			{Key: "size", From: classify.Label{Value: "large", Present: true}, Cause: "hardware"},
			{Key: "arch", Cause: "rule"}, {Key: "flag", From: classify.Label{Present: true}, Cause: "rule"},
		}))
		Expect(record.String()).To(Equal(text))
	})

	DescribeTable("owns the label size=small", func(text string, owns bool) {
		host := classify.HostOf(&v1beta1.Agent{ObjectMeta: metav1.ObjectMeta{
			Labels: map[string]string{v1beta1.LabelPrefix + key: "small"}, Annotations: map[string]string{v1beta1.RecordAnnotation: text},
		}})
		Expect(slices.Contains(host.Written, key)).To(Equal(owns))
	},
		EntryDescription("with %q: %t"),
		Entry(nil, "v1;size=small", true), Entry(nil, "v1;size=small"+history, true),
		Entry(nil, "v1;size=large", false), Entry(nil, "v1;size", false), Entry(nil, "", false),
		Entry(nil, "v2;size=small", false), Entry(nil, `{"size":"small"}`, false),
		Entry(nil, "v1;size=small,metal3.io/rack=1", false), Entry(nil, "v1;size=small;yesterday;", false),
		Entry(nil, "v1;size=small"+history+";whim:a", false), Entry(nil, "v1;size=small"+history+",a=\x1b[2J", false),
	)

	It("takes for a value just what Kubernetes does", func() {
		rapid.Check(GinkgoTB(), func(t *rapid.T) {
			value := rapid.StringMatching(`[-_.aZ0é/ ]{0,4}|[a-z]{62,65}`).Draw(t, "value")
			NewWithT(t).Expect(classify.ParseRecord("v1;k="+value).Owned != nil).To(Equal(len(content.IsLabelValue(value)) == 0))
		})
	})

	DescribeTable("after a decision", func(c decisionCase, stored, want string) {
		host := c.host()
		host.Record = stored
		w := classify.Decide(host, c.ballots()).Write(host, nil, byRule, now)
		got := map[bool]string{true: w.Record.String(), false: "no write"}[w.Needed()]
		Expect(strings.Replace(got, ";2027-02-01T00:00:00Z;"+host.Fingerprint(), ";NOW", 1)).To(Equal(want))
	},
		Entry("has a new label", decisionCase{Rules: []ruleCase{{Value: "big", Says: "match"}}}, "", "v1;size=big;NOW;rule:size"),
		Entry("has what a lost label was", decisionCase{Has: new("big"), Written: true}, "v1;size=big", "v1;;NOW;rule:size=big"),
		Entry("needs no fixed value that is right", decisionCase{Has: new("big"), Rules: []ruleCase{{Value: "big", Says: "match"}}}, "", "no write"),
		Entry("adopts a computed value, and keeps the last change",
			decisionCase{Has: new("8"), Rules: []ruleCase{{Computes: "8", Says: "match"}}}, "v1;"+history, "v1;size=8"+history),
		Entry("takes in what managedFields says is ours", decisionCase{Has: new("big"), Written: true, NoInventory: true}, "", "v1;size=big"),
		Entry("is left alone when it is whole", decisionCase{Has: new("8"), Rules: []ruleCase{{Computes: "8", Says: "match"}}}, "v1;size=8", "no write"),
	)

	It("bounds the last change, and keeps the old values first", func() {
		host, ballots := decisionCase{Has: new("big"), Written: true}.host(), []classify.Ballot(nil)
		for i := range 100 {
			ballots = append(ballots, classify.Ballot{Rule: &classify.Rule{Key: fmt.Sprint("a", i)}, Verdict: classify.Verdict{Kind: classify.Match}})
		}
		record := classify.ParseRecord(classify.Decide(host, ballots).Write(host, nil, byRule, now).Record.String())
		Expect(record.Owned).To(HaveLen(100))
		Expect(record.Moves).To(And(HaveLen(24), ContainElement(HaveField("Key", key))))
	})
})
