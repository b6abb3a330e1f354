package subsystem

import (
	"context"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	conditionsv1 "github.com/openshift/custom-resource-status/conditions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/agent-classifier/agent-classifier/internal/synthetic"
	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

// submit applies a rule with kubectl, and returns what it says on standard error.
func (h testHub) submit(rule *unstructured.Unstructured, flags ...string) (string, error) {
	output, err := h.Kubectl(context.Background(), testhub.Manifest(rule), append([]string{"apply", "-f", "-"}, flags...)...)
	if err != nil {
		return "", err
	}
	return output.Stderr, nil
}

func (h testHub) dryRun(rule *unstructured.Unstructured) (string, error) {
	return h.submit(rule, "--dry-run=server")
}

// serveAdmission starts a controller, and waits until the API server gets answers from it.
func (h testHub) serveAdmission(flags ...string) {
	GinkgoHelper()
	h.run(append(h.WebhookFlags(), flags...)...)
	Eventually(h.dryRun).WithArguments(newRule("default", "probe", "probe", "yes", "true")).Should(ContainSubstring("dry run of probe"))
}

// admissionFleet loads three hosts, and waits until the webhook knows them.
func (h testHub) admissionFleet() string {
	GinkgoHelper()
	ns := h.namespace()
	h.load(
		synthetic.TinyAgent(ns, "a", `{"cpu":{"count":4},"gpus":[{"name":"x"}]}`),
		synthetic.TinyAgent(ns, "b", `{"cpu":{"count":16,"clockMegahertz":2000}}`),
		synthetic.TinyAgent(ns, "c", `{"cpu":{"count":64,"sockets":2}}`),
	)
	Eventually(h.dryRun).WithArguments(newRule(ns, "probe", "probe", "yes", "true")).Should(ContainSubstring("3 of 3 Agents match"))
	return ns
}

var _ = Describe("Admission with our CRDs", Ordered, ContinueOnFailure, func() {
	var (
		h  testHub
		ns string
	)
	BeforeAll(func() {
		h = privateHub(testhub.Options{Webhook: true})
		h.serveAdmission()
		ns = h.admissionFleet()
	})

	DescribeTable("refuses",
		func(query, says string) {
			for _, scope := range []string{ns, ""} {
				Expect(h.submit(newRule(scope, "bad", "bad", "yes", query))).Error().To(MatchError(ContainSubstring(says)))
			}
		},
		Entry("bad syntax", "true and\n.cpu.count => 4", "spec.query: Invalid value: line 2, column 13, at `> 4`"),
		Entry("an unknown function", ".disks | lenght > 1", "function not defined: lenght/0"),
		Entry("an unknown field", ".cpu.cuont >= 32", "no field .cpu.cuont; the nearest is .cpu.count"),
		Entry("an endless loop", ".cpu.count | until(. < 0; . + 1)", "exceeds its budget"),
		Entry("a huge string", `"x" * 2e9 | length > 0`, "exceeds its budget"),
	)

	It("prints each warning whole, on a line of its own, and stores the rule", func() {
		said := must(h.submit(newRule(ns, "odd", "odd", "yes",
			".systemVendor.virtual == false or\n.cpu.clockMegahertz < 1 or .cpu.count == \"8\" | error(\"\\u001b\\\"é\")")))
		Expect(strings.Split(strings.TrimSpace(said), "\n")).To(HaveExactElements(
			MatchRegexp(`^Warning: odd: spec.query: line 1, column 14, .* // false\) instead$`),
			MatchRegexp(`^Warning: odd: spec.query: line 2, column 5, .* != null and"$`),
			HaveSuffix("with no quotes or unit"),
			MatchRegexp(`fails on Agent .*: error: \\x1b"é$`),
		))
		Eventually(h.condition).WithArguments(ns, "odd", conditionsv1.ConditionType("QueryWarnings")).Should(HaveField("Reason", "OmittedValue"))
	})

	It("says nothing of sound rules", func() {
		pool := h.namespace()
		h.loadFleet(pool, synthetic.Fleet(1, 20))
		Eventually(h.dryRun).WithArguments(newRule(pool, "probe", "probe", "yes", "true")).Should(ContainSubstring("Agents match"))
		rules := []*unstructured.Unstructured{newRule(ns, "newer-field", "sockets", "two", ".cpu.sockets == 2")}
		for _, rule := range synthetic.Rules(20) {
			rules = append(rules, rule.Object(pool))
		}
		Expect(h.Kubectl(context.Background(), testhub.Manifest(rules...), "apply", "-f", "-")).To(HaveField("Stderr", BeEmpty()))
	})

	It("foretells what an edit then does, and warns of a tie", func() {
		h.apply(newRule(ns, "large", "size", "large", ".cpu.count < 32"))
		h.awaitReady(ns, "large")
		edited := newRule(ns, "large", "size", "large", ".cpu.count > 8")
		Eventually(h.dryRun).WithArguments(edited).
			Should(Equal("Warning: dry run of large: 2 of 3 Agents match; 1 would gain the label and 1 would lose it\n"))
		Expect(h.labels(ns, "a")).To(HaveKey("size"))

		Expect(h.submit(edited)).To(BeEmpty())
		h.awaitReady(ns, "large")
		Expect(h.labels(ns, "a")).NotTo(HaveKey("size"))
		Expect(h.labels(ns, "c")).To(HaveKey("size"))

		Eventually(h.dryRun).WithArguments(newRule(ns, "small", "size", "small", ".cpu.count <= 16")).
			Should(ContainSubstring("ties with AgentClassification large, which gives this key another value on Agent " + ns + "/b"))
	})

	It("checks an edited valueQuery", func() {
		rule := newRule("", "cores", "cores", "", "false")
		rule.Object["spec"] = map[string]any{"labelKey": "cores", "query": "false", "valueQuery": ".cpu.count"}
		Expect(h.submit(rule)).To(BeEmpty())
		Expect(unstructured.SetNestedField(rule.Object, ".cpu.cuont", "spec", "valueQuery")).To(Succeed())
		Expect(h.submit(rule)).Error().To(MatchError(ContainSubstring("spec.valueQuery: Invalid value: line 1, column 5")))
	})

	It("tells an author nothing of the Agents in other namespaces", func() {
		empty := h.namespace()
		Expect(h.dryRun(newRule(empty, "spy", "size", "x", ".cpu.clockMegahertz < 1 or error(tojson)"))).
			To(Equal("Warning: dry run of spy: no Agent with an inventory is in scope, so no label would change\n"))
		Expect(h.dryRun(newRule(empty, "spy", "size", "x", ".cpu.socket > 1"))).Error().
			To(MatchError(And(ContainSubstring("no field .cpu.socket"), Not(ContainSubstring("sockets")))))
	})
})

var _ = Describe("Admission with a hub's CRDs", Ordered, func() {
	var (
		h  testHub
		ns string
	)
	BeforeAll(func() {
		h = privateHub(testhub.Options{Webhook: true, CRDs: testhub.HubCRDs})
		ns = h.namespace()
	})

	It("blocks nothing while the webhook is down", func() {
		broken := newRule(ns, "broken", "a/b", "yes", ".cpu.count >")
		broken.SetFinalizers([]string{"example.com/hold"})
		Expect(h.submit(broken)).To(BeEmpty())
		Expect(h.submit(newRule(ns, "large", "size", "large", "true"))).To(BeEmpty())
	})

	Context("on a replica that does not lead", func() {
		BeforeAll(func() {
			h.run("--leader-elect=true")
			Eventually(h.condition).WithArguments(ns, "large", conditionsv1.ConditionType("Ready")).Should(HaveField("Reason", "Applied"))
			h.serveAdmission("--leader-elect=true")
		})

		DescribeTable("refuses what the CRD lets through",
			func(name, key, value, query, says string) {
				Expect(h.submit(newRule(ns, name, key, value, query))).Error().To(MatchError(ContainSubstring(says)))
			},
			Entry("an illegal key", "new", "a b", "x", "true", "is not a legal label key"),
			Entry("an illegal value", "new", "k", strings.Repeat("x", 64), "true", "is not a legal label value"),
			Entry("a reserved value", "new", "k", "QUERYERROR-x", "true", "is reserved"),
			Entry("an empty query", "new", "k", "x", "", "spec.query"),
			Entry("a long query", "new", "k", "x", "true"+strings.Repeat(" ", 16<<10), "longer than 16384 bytes"),
			Entry("an unknown field", "new", "k", "x", ".status.inventory.cpu.count > 1", "the nearest is .cpu.count"),
			Entry("an endless query, with no Agents", "new", "k", "x", "def depth: 1 + depth; depth > 0", "on the built-in inventory"),
			Entry("a changed key", "large", "tier", "large", "true", "labelKey is immutable"),
			Entry("a changed value", "large", "size", "huge", "true", "labelValue is immutable"),
			Entry("an edit that breaks the query", "large", "size", "large", "tru", "function not defined"),
		)

		It("lets a broken rule change its metadata and status, and go", func() {
			rule := []string{"-n", ns, "agentclassification", "broken"}
			h.kubectl(append([]string{"label"}, append(rule, "team=a")...)...)
			h.kubectl(append([]string{"patch", "--subresource=status", "--type=merge", "-p", `{"status":{"errorCount":1}}`}, rule...)...)
			h.kubectl(append([]string{"delete", "--wait=false"}, rule...)...)
			h.kubectl(append([]string{"patch", "--type=merge", "-p", `{"metadata":{"finalizers":null}}`}, rule...)...)
			Expect(h.kubectl(append([]string{"get", "--ignore-not-found"}, rule...)...)).To(BeEmpty())
		})
	})
})
