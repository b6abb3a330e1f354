package subsystem

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

var _ = Describe("The CRDs, with no webhook", func() {
	var s *scene
	BeforeEach(func() { s = newScene(sharedHub()) })

	create := func(rule ruleSpec) error {
		rule.Name = "tried"
		return s.Client.Create(s.ctx, rule.object(s.namespace))
	}
	edit := func(rule ruleSpec, spec string) error {
		s.apply(rule)
		return s.Client.Patch(s.ctx, rule.object(s.namespace), client.RawPatch(types.MergePatchType, []byte(`{"spec": `+spec+`}`)))
	}

	DescribeTable("refuse a rule of either kind, and say what to type",
		func(rule ruleSpec, cure string) {
			Expect(create(rule)).To(MatchError(ContainSubstring(cure)))
			Expect(create(rule.clusterWide())).To(MatchError(ContainSubstring(cure)))
		},
		Entry("a key with a space", ruleSpec{Key: "host size"}, "use 1 to 63 letters"),
		Entry("a key with our prefix", ruleSpec{Key: testhub.LabelPrefix + "size"}, "no prefix"),
		Entry("a key that ends in a line break", ruleSpec{Key: "size\n"}, "use 1 to 63 letters"),
		Entry("a long key", ruleSpec{Key: strings.Repeat("k", 64)}, "use 1 to 63 letters"),
		Entry("a value that ends in a dash", ruleSpec{Value: "big-"}, "a letter or digit at both ends"),
		Entry("a long value", ruleSpec{Value: strings.Repeat("v", 64)}, "at most 63"),
		Entry("a reserved value", ruleSpec{Value: "QUERYERROR1"}, "use another value"),
		Entry("a blank query", ruleSpec{Query: " \n"}, "write a jq test"),
		Entry("a query over 16 KiB", ruleSpec{Query: strings.Repeat("1", 16<<10+1)}, "split it"),
		Entry("a query over 16 KiB in few characters", ruleSpec{Query: strings.Repeat("é", 9<<10)}, "split it"),
	)

	It("take a prefix only on a cluster-wide rule, and just those that the controller takes", func() {
		Expect(create(ruleSpec{Key: "example.com/size"})).To(MatchError(ContainSubstring("no prefix")))
		legal := map[string]bool{
			"example.com/size": true, "notmetal3.io/a": true, "metal3xio/a": true, strings.Repeat("a", 202) + "/a": true,
			strings.Repeat("a", 203) + "/a": false, "/a": false, "a/": false, "a/b/c": false, "A/b": false, "a..b/c": false, "a\n/b": false,
		}
		for _, domain := range classify.ReservedDomains {
			legal[domain+"/a"], legal["sub."+domain+"/a"] = false, false
		}
		for key, want := range legal {
			rule := ruleSpec{Name: "tried", Key: key, Cluster: true}.object("")
			byController, byCRD := classify.RuleOf(rule).Faults == nil, s.Client.Create(s.ctx, rule, client.DryRunAll) == nil
			Expect([]bool{byController, byCRD}).To(HaveEach(want), key)
			if want {
				Expect(content.IsLabelKey(classify.PinName(key))).To(BeEmpty())
			}
		}
	})

	It("accept a rule at every limit", func() {
		rule := ruleSpec{Key: strings.Repeat("k", 63), Value: strings.Repeat("v", 63), Query: strings.Repeat("1", 16<<10)}
		Expect(create(rule)).To(Succeed())
		Expect(create(rule.clusterWide())).To(Succeed())
	})

	DescribeTable("refuse an edit of either kind",
		func(spec, cure string) {
			Expect(edit(bigHosts, spec)).To(MatchError(ContainSubstring(cure)))
			Expect(edit(bigHosts.clusterWide(), spec)).To(MatchError(ContainSubstring(cure)))
		},
		Entry("to the key", `{"labelKey": "class"}`, "create a rule with the new key"),
		Entry("to the value", `{"labelValue": ""}`, "create a rule with the new value"),
		Entry("to an empty key", `{"labelKey": ""}`, "use 1 to 63 letters"),
		Entry("to an empty query", `{"query": ""}`, "write a jq test"),
	)

	DescribeTable("refuse an edit of a cluster-wide rule",
		func(spec, cure string) {
			Expect(edit(bigHosts.clusterWide(), spec)).To(MatchError(ContainSubstring(cure)))
		},
		Entry("to the target", `{"target": "BareMetalHost"}`, "create a rule with the new target"),
		Entry("to both sources of a value", `{"valueQuery": ".cpu.count"}`, "set exactly one"),
		Entry("to neither", `{"labelValue": null}`, "set exactly one"),
		Entry("to the other", `{"labelValue": null, "valueQuery": ".cpu.count"}`, "immutable"),
		Entry("to a priority that the controller could not read", `{"priority": 2147483648}`, "int32"),
	)

	DescribeTable("refuse a selector on a classification label",
		func(selector *metav1.LabelSelector) {
			Expect(create(ruleSpec{Cluster: true, Agents: selector})).To(MatchError(ContainSubstring("put that test in the query")))
			Expect(create(ruleSpec{Cluster: true, Namespaces: selector})).To(MatchError(ContainSubstring("put that test in the query")))
		},
		Entry("in matchLabels", selectorFor(testhub.LabelPrefix+"size", "big")),
		Entry("in matchExpressions", &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{
			{Key: testhub.LabelPrefix + "size", Operator: metav1.LabelSelectorOpExists},
		}}),
	)

	It("have kubectl show each rule's label, counts and readiness", func() {
		s.load(numberedAgents(2, 32)...)
		fallback := smallHosts
		s.apply(bigHosts, fallback)
		s.start()
		s.expectStatus(bigHosts, "Applied matched=2")
		s.expectStatus(fallback, "Applied shadowed=2")

		Expect(s.kubectl("", "get", "agentclassifications")).To(MatchRegexp(
			`^NAME +KEY +VALUE +MATCHED +ERRORS +READY +AGE\nbig +size +big +2 +0 +True +\d\w+\n$`))
		Expect(s.kubectl("", "get", "clusteragentclassifications", "-o", "wide")).To(MatchRegexp(
			`^NAME +KEY +VALUE +PRIORITY +MATCHED +ERRORS +READY +REASON +AGE +SHADOWED +GENERATION +IN-FORCE +WAITING +TARGET\nsmall +size +small +-1 +0 +0 +True +Applied +\d\w+ +2 +1 +1 +Agent\n$`))
	})
})
