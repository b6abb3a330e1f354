package classify_test

import (
	"regexp"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/labels"
	"pgregory.net/rapid"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/classify"
)

const ownKey = "a.b/k"

// ownHost has a label, or with "" none, and a record that lists some labels.
func ownHost(has, owned string, c decisionCase) *classify.Host {
	agent := &v1beta1.Agent{}
	agent.Labels, agent.Annotations = labels.Set{}, map[string]string{v1beta1.RecordAnnotation: "v1;" + owned}
	if has != "" {
		agent.Labels[ownKey] = has
	}
	if c.Pin != nil {
		agent.Annotations["a.b.pin.agentclassification.agent-install.openshift.io/k"] = *c.Pin
	}
	agent.Status.Inventory.Raw = c.host().Inventory
	return classify.HostOf(agent)
}

func settleOwn(host *classify.Host, c decisionCase) (after *classify.Host, wrote bool, dispute string) {
	ballots := c.ballots()
	for _, b := range ballots {
		b.Rule.Key = ownKey
	}
	decision := classify.Decide(host, ballots)
	for _, b := range ballots {
		dispute += decision.Key(ownKey).Dispute(b)
	}
	w := decision.Write(host, nil, func(*classify.Settlement) classify.Cause { return classify.RuleCause }, time.Now())
	if !w.Needed() {
		return host, false, dispute
	}
	return host.After(w, ""), true, dispute
}

var _ = Describe("a key of the user's own", func() {
	var (
		big       = ruleCase{Name: "big", Value: "big", Says: "match", Overridable: true}
		notBig    = ruleCase{Name: "big", Value: "big"}
		bigGoes   = ruleCase{Name: "old", Value: "big", Deleting: true}
		bigWaits  = ruleCase{Name: "big", Value: "big", Says: "waits"}
		bigFails  = ruleCase{Name: "big", Value: "big", Says: "error"}
		small     = ruleCase{Name: "small", Value: "small", Says: "match"}
		computes  = ruleCase{Name: "any", Computes: "small", Says: "match"}
		noValue   = ruleCase{Name: "any", Computes: "none"}
		with      = func(rules ...ruleCase) decisionCase { return decisionCase{Rules: rules} }
		pinned    = func(value string) decisionCase { return decisionCase{Pin: &value, Rules: []ruleCase{big}} }
		lastMoves = regexp.MustCompile(`^v1;|;.*`)
	)

	DescribeTable("settles", func(has, owned string, c decisionCase, wants, wantOwned, wantDispute string) {
		after, _, dispute := settleOwn(ownHost(has, strings.ReplaceAll(owned, "k", ownKey), c), c)
		nowOwned := strings.ReplaceAll(lastMoves.ReplaceAllString(after.Record, ""), ownKey, "k")
		Expect([]string{after.Labels[ownKey], nowOwned, dispute}).To(Equal([]string{wants, wantOwned, wantDispute}))
	},
		Entry("a missing label", "", "", with(big), "big", "k=big", ""),
		Entry("a right one, by adopting it", "big", "", with(big), "big", "~k=big", ""),
		Entry("another value", "tiny", "", with(big), "tiny", "", "tiny where the rule gives big"),
		Entry("the rule's value where it does not match", "big", "", with(notBig), "big", "", "big where the rule gives no label"),
		Entry("a value that no rule is about", "tiny", "", with(notBig), "tiny", "", ""),
		Entry("a value where a query fails", "tiny", "", with(bigFails), "tiny", "", "tiny where the rule gives QUERYERROR-big"),
		Entry("the value of a rule that is deleted", "big", "", with(bigGoes), "big", "", ""),
		Entry("our value that someone has changed", "tiny", "k=big", with(big), "tiny", "", "tiny where the rule gives big"),
		Entry("our value when its rule is deleted", "big", "k=big", with(bigGoes), "", "", ""),
		Entry("our value when its rule has gone", "big", "k=big", with(), "", "", ""),
		Entry("an error label", "QUERYERROR-big", "", with(big), "big", "k=big", ""),
		Entry("an adopted value when the hardware changes", "big", "~k=big", with(computes), "small", "~k=small", ""),
		Entry("an adopted value that the hardware loses", "big", "~k=big", with(notBig), "", "~k", ""),
		Entry("the same when the hardware is back", "", "~k", with(big), "big", "~k=big", ""),
		Entry("the same when someone has set another", "tiny", "~k", with(notBig), "tiny", "", ""),
		Entry("the same when its rule is deleted", "", "~k", with(bigGoes), "", "", ""),
		Entry("an adopted value that was wiped", "", "~k=big", with(big), "big", "~k=big", ""),
		Entry("an adopted value when its rule is deleted", "big", "~k=big", with(bigGoes), "big", "", ""),
		Entry("the same beside a rule that could give it", "big", "~k=big", with(bigGoes, noValue), "big", "", "big where the rule gives no label"),
		Entry("the same beside a catch-all", "big", "~k=big", with(bigGoes, small), "big", "", "big where the rule gives small"),
		Entry("the same with a successor", "big", "~k=big", with(bigGoes, big), "big", "~k=big", ""),
		Entry("the same with a successor that waits", "big", "~k=big", with(bigGoes, bigWaits), "big", "~k=big", ""),
		Entry("an adopted value when its rule has gone", "big", "~k=big", with(), "big", "", ""),
		Entry("an adopted value in a restore", "big", "~k=big", decisionCase{NoInventory: true}, "big", "~k=big", ""),
		Entry("a pin of someone's value", "tiny", "", pinned("tiny"), "tiny", "", ""),
		Entry("a pin against someone's value", "tiny", "", pinned("-"), "tiny", "", ""),
		Entry("a pin against an adopted value", "big", "~k=big", pinned("tiny"), "tiny", "~k=tiny", ""),
		Entry("the same when it is lifted", "tiny", "~k=tiny", with(big), "big", "~k=big", ""),
	)

	It("never loses a value that is not in the record, and settles in one write", func() {
		someRule := rapid.SampledFrom([]ruleCase{big, notBig, bigGoes, bigWaits, bigFails, small, computes, noValue})
		rapid.Check(GinkgoTB(), func(t *rapid.T) {
			c := with(rapid.SliceOfNDistinct(someRule, 0, 3, func(r ruleCase) string { return r.Name }).Draw(t, "rules")...)
			c.Pin = rapid.Ptr(rapid.SampledFrom([]string{"big", "tiny", "-"}), true).Draw(t, "pin")
			has := rapid.SampledFrom([]string{"", "big", "small", "tiny"}).Draw(t, "label")
			owned := rapid.SampledFrom([]string{"", ownKey + "=big", "~" + ownKey + "=big", "~" + ownKey}).Draw(t, "record")
			after, _, _ := settleOwn(ownHost(has, owned, c), c)
			if has != "" && !strings.HasSuffix(owned, "="+has) && after.Labels[ownKey] != has {
				t.Fatalf("it became %q", after.Labels[ownKey])
			}
			if again, wrote, _ := settleOwn(after, c); wrote {
				t.Fatalf("%s is written again as %s", after.Record, again.Record)
			}
		})
	})

	It("cannot be another controller's, by a pin or by the record", func() {
		const theirs = "infraenvs.agent-install.openshift.io/a"
		agent := &v1beta1.Agent{}
		agent.Labels = labels.Set{theirs: "b"}
		agent.Annotations = map[string]string{v1beta1.RecordAnnotation: "v1;" + theirs + "=b", classify.PinName("metal3.io/a"): "b"}
		agent.Status.Inventory.Raw = decisionCase{}.host().Inventory
		Expect(classify.Decide(classify.HostOf(agent), nil).Changes()).To(BeEmpty())
	})
})
