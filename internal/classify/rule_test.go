package classify_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/yaml"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/classify"
)

func clusterRule(spec string) *classify.Rule {
	rule := &v1beta1.ClusterAgentClassification{}
	Expect(yaml.UnmarshalStrict([]byte("{"+spec+"}"), &rule.Spec)).To(Succeed())
	return classify.RuleOf(rule)
}

var _ = Describe("a rule", func() {
	const label = "labelKey: size, labelValue: large, "
	host, namespace := &classify.Host{Namespace: "pool", Labels: labels.Set{"rack": "r1"}}, labels.Set{"site": "east"}

	DescribeTable("with a fault covers nothing",
		func(spec, reason, field string) {
			rule := clusterRule(spec)
			Expect(rule.Faults).To(HaveExactElements(And(
				HaveField("Reason", reason), HaveField("Field", field), HaveField("Message", MatchRegexp(`^[ -~…]{1,300}$`)))))
			Expect(covers(rule, host, namespace)).To(BeFalse())
		},
		Entry("no key", `labelValue: a`, "InvalidLabel", "labelKey"),
		Entry("another controller's prefix", `labelKey: infraenvs.agent-install.openshift.io/a, labelValue: a`, "InvalidLabel", "labelKey"),
		Entry("our prefix", `labelKey: `+v1beta1.LabelPrefix+`a, labelValue: a`, "InvalidLabel", "labelKey"),
		Entry("a prefix in upper case", `labelKey: Example.com/a, labelValue: a`, "InvalidLabel", "labelKey"),
		Entry("two prefixes", `labelKey: example.com/a/b, labelValue: a`, "InvalidLabel", "labelKey"),
		Entry("a huge key", `labelValue: a, labelKey: `+strings.Repeat("a", 9000), "InvalidLabel", "labelKey"),
		Entry("an escape code in the value", `labelKey: a, labelValue: "a\e[2J"`, "InvalidLabel", "labelValue"),
		Entry("a reserved value", `labelKey: a, labelValue: QUERYERRORS`, "InvalidLabel", "labelValue"),
		Entry("no source of a value", `labelKey: a`, "InvalidLabel", "labelValue"),
		Entry("two sources of a value", label+`valueQuery: .a`, "InvalidLabel", "labelValue"),
		Entry("an unknown operator", label+`namespaceSelector: {matchExpressions: [{key: a, operator: Like}]}`, "InvalidSelector", "namespaceSelector"),
		Entry("a selector on our labels", label+`agentSelector: {matchLabels: {`+v1beta1.LabelPrefix+`a: b}}`, "InvalidSelector", "agentSelector"),
	)

	DescribeTable("covers the hosts that both selectors choose",
		func(selectors string, covered bool) {
			Expect(covers(clusterRule(label+selectors), host, namespace)).To(Equal(covered))
		},
		Entry("none", ``, true),
		Entry("empty ones", `namespaceSelector: {}, agentSelector: {}`, true),
		Entry("both match", `namespaceSelector: {matchLabels: {site: east}}, agentSelector: {matchLabels: {rack: r1}}`, true),
		Entry("another namespace", `namespaceSelector: {matchLabels: {site: west}}`, false),
		Entry("another Agent", `agentSelector: {matchExpressions: [{key: rack, operator: DoesNotExist}]}`, false),
	)
})

func covers(rule *classify.Rule, host *classify.Host, namespace labels.Set) bool {
	return len(new(classify.RuleSet).With(rule).WithNamespaces(map[string]labels.Set{host.Namespace: namespace}).Ballots(host)) == 1
}
