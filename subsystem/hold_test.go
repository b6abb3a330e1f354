package subsystem

import (
	"regexp"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

func (s *scene) clusterStatus(rule ruleSpec) v1beta1.ClusterAgentClassificationStatus {
	return s.stored(rule).(*v1beta1.ClusterAgentClassification).Status
}

// followAdvice runs the kubectl command that a message ends with.
func (s *scene) followAdvice(message string) {
	GinkgoHelper()
	command := regexp.MustCompile(`kubectl (annotate .*=\w+)`).FindStringSubmatch(message)
	Expect(command).To(HaveLen(2), message)
	s.kubectl("", strings.Fields(command[1])...)
}

var _ = Describe("A bad edit of a cluster-wide rule", func() {
	big, small := labelSet{"size": "big"}, labelSet{"size": "small"}
	rule := ruleSpec{Name: "big", Value: "big", Cluster: true, Priority: 1, Query: ".cpu.count >= 16", MaxChanged: "25%"}
	fallback := smallHosts
	right := labelsByAgent{"a": big, "b": small, "c": small, "d": small, "e": small}
	var s *scene
	BeforeEach(func() {
		s = newScene(sharedHub())
		s.load(agentSpec{Name: "a", CPUs: 32}, agentSpec{Name: "b", CPUs: 8}, agentSpec{Name: "c", CPUs: 8},
			agentSpec{Name: "d", CPUs: 4}, agentSpec{Name: "e", CPUs: 4})
		s.patch(s.agent("b"), `{"metadata": {"labels": {"agentMachineRef": "worker"}}}`)
		s.apply(rule, fallback)
		s.start()
		s.expectStatus(fallback, "Applied matched=4 shadowed=1")
		s.expectStatus(rule, "Applied matched=1")
		s.hub.resetWrites()
	})
	illegalScope := rule
	illegalScope.Agents = &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{{Key: "a", Operator: "Like"}}}

	DescribeTable("is held, and the last good spec labels new Agents, through a restart",
		func(edited ruleSpec, status, says string) {
			s.apply(edited)
			s.expectStatus(rule, strings.Replace(status, "N", "1", 1))
			Expect(s.message(rule, "Ready")).To(And(MatchRegexp(says), ContainSubstring("Generation 1 stays in force")))
			Expect(s.clusterStatus(rule).InForce).To(Equal(&v1beta1.InForce{Generation: 1, Query: rule.Query, Priority: 1}))
			Expect(s.writes().To("agents")).To(BeEmpty())
			Eventually(s.events).WithArguments(rule.object("")).Should(HaveLen(1))

			s.expectQuietRestart()
			s.load(agentSpec{Name: "new", CPUs: 64})
			s.expectStatus(rule, strings.Replace(status, "N", "2", 1))
			s.apply(rule)
			s.expectStatus(rule, "Applied matched=2")
			Expect(s.writes().To("agents")).To(HaveLen(1))
		},
		Entry("if it does not compile", rule.withQuery(".cpu.count >"), "InvalidQuery matched=N", "line 1.*Edit it"),
		Entry("if it fails on Agents", rule.withQuery(`any(.gpus[]; .name == "x")`), "WouldFail matched=N",
			`5 of 5 Agents, 1 of them claimed \(.*/a big → QUERYERROR-big.*cannot iterate.*approve=`),
		Entry("if it is too wide", rule.withQuery("true"), "TooManyChanges matched=N", `4 of 5 Agents.*/b small → big.*allows 2.*approve=`),
		Entry("if it runs away on one Agent", rule.withQuery(".cpu.count | until(. != 32; .) > 0"), "QueryTooExpensive matched=N", "/a: look for a loop"),
		Entry("if its selector is illegal", illegalScope, "InvalidSelector matched=N", "agentSelector"),
	)

	It("is held if it misspells a field, and no approval lifts that", func() {
		s.apply(rule.withQuery(".cpu.cuont < 16").approved())
		s.expectStatus(rule, "UnknownField matched=1 UnknownField")
		Expect(s.labels()).To(Equal(right))
	})

	It("comes into force within its limit, or by the command in its message, which is good for that spec alone", func() {
		s.apply(rule.withQuery(".cpu.count >= 8"))
		s.expectStatus(rule, "Applied matched=3")
		s.apply(rule.withQuery("false"))
		s.expectStatus(rule, "TooManyChanges matched=3")
		s.followAdvice(s.message(rule, "Ready"))
		s.expectStatus(rule, "Applied")
		Expect(s.stored(rule).GetAnnotations()).To(HaveKeyWithValue(approval, s.clusterStatus(rule).ApprovalToken))
		s.apply(rule.withQuery("true"))
		s.expectStatus(rule, "TooManyChanges")
		s.apply(rule.withQuery("true "))
		s.expectStatus(rule, "TooManyChanges")
		Eventually(s.events).WithArguments(rule.object("")).Should(HaveExactElements(HavePrefix("Warning TooManyChanges: Generation 3"),
			HavePrefix("Normal Applied"), HavePrefix("Warning TooManyChanges: Generation 4"), HavePrefix("Warning TooManyChanges: Generation 5")))
	})

	It("is held if it is a new rule that fails everywhere, and can be deleted", func() {
		failing := ruleSpec{Name: "huge", Value: "huge", Cluster: true, Priority: 9, Query: "error"}
		s.apply(failing)
		s.expectStatus(failing, "WouldFail")
		Expect(s.message(failing, "Ready")).To(ContainSubstring("Nothing of it is in force"))
		s.load(agentSpec{Name: "new", CPUs: 64})
		s.expectStatus(rule, "Applied matched=1 shadowed=1")
		Expect(s.writes().To("agents")).To(BeEmpty())
		s.delete(failing)
		s.expectStatus(rule, "Applied matched=2")
	})

	It("lets no catch-all relabel its Agents after a restore without its status", func() {
		s.controller.Kill()
		s.deleteByForce(rule)
		s.apply(rule.withQuery(".cpu.count >"))
		s.start()
		s.expectStatus(rule, "InvalidQuery")
		s.expectStatus(fallback, "Applied matched=4 shadowed=1")
		Expect(s.labels()).To(Equal(right))
	})

	It("stays held through a restore that brings the rules before the inventories, and no status", func() {
		wide := rule.withQuery("true")
		s.apply(wide)
		s.expectStatus(rule, "TooManyChanges matched=1")
		backup := wide.object("")
		backup.SetAnnotations(s.stored(rule).GetAnnotations())
		s.controller.Kill()
		s.deleteByForce(rule)
		for name := range right {
			s.patchStatus(s.agent(name), `{"inventory": null}`)
		}
		Expect(s.Client.Create(s.ctx, backup)).To(Succeed())
		s.start()
		s.expectStatus(rule, "TooManyChanges")
		s.restart()
		s.setInventory(agentSpec{Name: "b", CPUs: 8})
		s.expectStatus(fallback, "Applied matched=1")
		Expect(s.labels()).To(Equal(right))
		Expect(s.message(rule, "Ready")).To(MatchRegexp("backed up.*approve="))
	})

	It("counts the labels that it would move by refusing pins", func() {
		for _, r := range []ruleSpec{rule, fallback} {
			r.Overridable = true
			s.apply(r)
		}
		s.kubectl("", "annotate", "agent/b", pinPrefix+"size=huge")
		Eventually(s.labels).Should(HaveKeyWithValue("b", labelSet{"size": "huge"}))
		strict := ruleSpec{Name: "tiny", Value: "tiny", Cluster: true, Priority: -5, Query: "false", MaxChanged: "0"}
		s.apply(strict)
		s.expectStatus(strict, "TooManyChanges")
		Expect(s.labels()).To(HaveKeyWithValue("b", labelSet{"size": "huge"}))
	})

	It("holds the other pending specs of its key, and no others, until it is mended", func() {
		medium := ruleSpec{Name: "medium", Value: "medium", Cluster: true, Query: ".cpu.count >= 8"}
		rack := ruleSpec{Name: "rack", Key: "rack", Value: "r1", Cluster: true, MaxChanged: "0"}
		s.controller.Kill()
		s.apply(rule.withQuery(".cpu.count >"), medium, rack)
		s.start()
		s.expectStatus(rack, "Applied matched=5")
		s.expectStatus(medium, "InvalidQuery")
		Expect(s.message(medium, "Ready")).To(MatchRegexp("shares Agents with big, which .*Edit that rule"))
		s.apply(rule)
		s.expectStatus(medium, "Applied matched=2 shadowed=1")
	})

	It("is tried again when a namespaced rule of its key changes", func() {
		s.apply(rule.withQuery("true"))
		s.expectStatus(rule, "TooManyChanges matched=1")
		s.apply(ruleSpec{Name: "own", Value: "big", Query: ".cpu.count == 8"})
		s.expectStatus(rule, "Applied matched=5")
	})

	It("shows in preview and explain before and after it is applied", func() {
		run := func(stdin string, args ...string) (string, error) {
			output, err := s.Run(s.ctx, stdin, binary, append(args, "-A")...)
			return output.Stdout, err
		}
		wide := rule.withQuery("true")
		foreseen, err := run(s.manifest(wide), "preview", "-f", "-", "--max-changed=100")
		Expect(err).To(MatchError(ContainSubstring("big would be held")))
		Expect(foreseen).To(MatchRegexp("(?s)^Failed. No label would change.*TooManyChanges: big is held.*4 of 5 Agents"))
		Expect(run(s.manifest(wide.approved()), "preview", "-f", "-")).To(ContainSubstring("4 of 5 Agents would change"))

		s.apply(wide)
		s.expectStatus(rule, "TooManyChanges matched=1")
		Expect(run("", "explain", "b", "-l", "agentMachineRef")).To(MatchRegexp("(?s)size=small.*big is held.*Generation 1 stays in force"))
		s.followAdvice(foreseen)
		s.expectStatus(rule, "Applied matched=5")
		Expect(run("", "explain", "b")).To(MatchRegexp(`Last changed at 20\S+, from "small", by a change of the rules`))
	})
})

var _ = Describe("With the webhook, on a hub", Ordered, ContinueOnFailure, func() {
	const ambiguous = ".cpu.count >= 64 and .memory.physicalBytes as $m | $m < 1e12"
	var hub testHub
	var s *scene
	BeforeAll(func() { hub = privateHub(testhub.Options{CRDs: testhub.HubCRDsWithClusterKind, Webhook: true}) })
	BeforeEach(func() {
		DeferCleanup(hub.wipe)
		s = newScene(hub)
		s.load(agentSpec{Name: "a", CPUs: 4})
	})
	dryRun := func(rule ruleSpec) string {
		output, _ := s.Kubectl(s.ctx, s.manifest(rule), "apply", "--server-side", "--force-conflicts", "--dry-run=server", "-f", "-")
		return output.Stderr
	}

	It("warns that a change will be held", func() {
		rule := ruleSpec{Name: "big", Value: "big", Cluster: true, Query: ".cpu.count >= 16", MaxChanged: "0"}
		s.apply(rule)
		s.start(s.WebhookFlags()...)
		s.expectStatus(rule, "Applied")
		Eventually(dryRun).WithArguments(rule.withQuery("true")).Should(MatchRegexp("will be held.*1 of 1 Agent.*Generation 1 stays.*approve="))
		Expect(dryRun(rule.withQuery("true").approved())).To(And(ContainSubstring("dry run of big"), Not(ContainSubstring("held"))))
	})

	It("refuses a query that assisted-service reads differently, and leaves the key of one that is stored alone", func() {
		stored, other := bigHosts.withQuery(ambiguous), ruleSpec{Name: "any", Value: "any", Cluster: true, Priority: 1}
		s.apply(stored, other, ruleSpec{Name: "rack", Key: "rack", Value: "r1"})
		s.elsewhere().load(agentSpec{Name: "b", CPUs: 4})
		s.start(s.WebhookFlags()...)
		s.expectStatus(stored, "NotPortable")
		s.expectLabels(labelsByAgent{"a": {"rack": "r1"}, "b": {"size": "any"}})
		Eventually(dryRun).WithArguments(ruleSpec{Name: "new", Query: ambiguous}).Should(MatchRegexp("is invalid.*assisted-service"))
		s.apply(bigHosts)
		s.expectLabels(labelsByAgent{"a": {"rack": "r1", "size": "any"}, "b": {"size": "any"}})
	})
})

var _ = It("only warns of such a query where assisted-service does not run", func() {
	s, rule := newScene(sharedHub()), bigHosts.withQuery(".cpu.count >= 64 and .cpu.count as $n | $n < 99")
	s.load(agentSpec{Name: "a", CPUs: 4})
	s.apply(rule)
	s.start()
	s.expectStatus(rule, "Applied matched=1 NotPortable")
})
