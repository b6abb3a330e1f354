package subsystem

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

var _ = Describe("With assisted-service's CRDs", Ordered, ContinueOnFailure, func() {
	var hub testHub
	var s *scene
	BeforeAll(func() { hub = privateHub(testhub.Options{CRDs: testhub.HubCRDs}) })
	BeforeEach(func() {
		DeferCleanup(hub.wipe)
		s = newScene(hub)
		s.load(agentSpec{Name: "a", CPUs: 32})
	})

	It("reports illegal keys and values, which harm no other rule", func() {
		illegal := []ruleSpec{
			{Name: "a-key", Key: "host size", Value: "big"},
			{Name: "a-prefix", Key: "example.com/size", Value: "big"},
			{Name: "a-value", Value: "very big"},
			{Name: "a-long-value", Value: strings.Repeat("v", 5000), Query: "error"},
			{Name: "a-reserved-value", Value: "QUERYERROR-big"},
		}
		s.apply(append(illegal, bigHosts)...)
		s.start()
		s.expectStatus(bigHosts, "Applied matched=1")
		for _, rule := range illegal {
			s.expectStatus(rule, "InvalidLabel")
		}
		s.delete(illegal...)
		Expect(s.labels()).To(Equal(labelsByAgent{"a": {"size": "big"}}))
	})

	It("reports a query that is empty or too long", func() {
		empty, long := ruleSpec{Name: "empty", Key: "rack", Query: " "}, ruleSpec{Name: "long", Query: "true" + strings.Repeat(" ", 16<<10)}
		s.apply(empty, long)
		s.start()
		s.expectStatus(empty, "NotPortable")
		s.expectStatus(long, "InvalidQuery errors=1 HasQueryErrors")
	})

	It("moves the label in one write when the key or the value is edited, whoever wrote it", func() {
		s.setSizeLabel(s.agent("a"), "big")
		s.apply(bigHosts)
		s.start()
		s.expectStatus(bigHosts, "Applied matched=1")
		history := s.record()
		for _, label := range [][2]string{{"class", "big"}, {"class", "large"}} {
			s.apply(ruleSpec{Name: "big", Key: label[0], Value: label[1]})
			s.expectStatus(bigHosts, "Applied matched=1")
		}
		s.apply(ruleSpec{Name: "big", Key: "class", Value: "not legal"})
		s.expectStatus(bigHosts, "InvalidLabel")
		Expect(history()["a"]).To(Equal([]labelSet{{"size": "big"}, {"class": "big"}, {"class": "large"}, {}}))
	})

	It("does not call an edited rule ready while its old label cannot be removed", func() {
		s.apply(bigHosts)
		s.start()
		s.expectStatus(bigHosts, "Applied matched=1")
		allow := s.refuseUpdates("a")
		s.apply(ruleSpec{Name: "big", Key: "class", Query: "false"})
		s.expectStatus(bigHosts, "WriteFailed")
		allow()
		s.expectStatus(bigHosts, "Applied")
		Expect(s.labels()).To(HaveEach(BeEmpty()))
	})

	It("stops writing, though fields are pruned and the status is reworded", func() {
		tied, failing := ruleSpec{Name: "tied", Value: "other"}, ruleSpec{Name: "failing", Key: "rack", Query: `error("unplugged")`}
		s.apply(bigHosts, tied, failing)
		s.start()
		s.expectStatus(bigHosts, "Applied matched=1 TiedWithRule")
		s.expectStatus(tied, "Applied TiedWithRule")
		s.expectStatus(failing, "Applied errors=1 HasQueryErrors")
		Eventually(s.events).WithArguments(failing.object(s.namespace)).ShouldNot(BeEmpty())

		// assisted-service leaves out zeros, and has its own words for errors.
		hub.resetWrites()
		s.kubectl("", "patch", "agentclassification/failing", "--subresource=status", "--type=json", "--patch", `[
			{"op": "remove", "path": "/status/matchedCount"},
			{"op": "test", "path": "/status/conditions/1/type", "value": "QueryErrors"},
			{"op": "replace", "path": "/status/conditions/1/message", "value": "1 Agent failed"}]`)
		s.expectNoWrites()
		Expect(strings.Count(s.controller.Log(), "status.shadowedCount")).To(Equal(1), "the warning of a pruned field")
		s.expectQuietRestart()
		Expect(s.message(failing, "Ready")).To(MatchRegexp("^Generation 1 .*unplugged"))
	})

	It("drops the warning of an unknown field when an upgrade adds it to the Agent CRD", func() {
		rule := bigHosts.withQuery(".qpuCount > 0")
		s.apply(rule)
		s.start()
		s.expectStatus(rule, "Applied UnknownField")
		s.kubectl("", "patch", "crd/agents.agent-install.openshift.io", "--type=json", "--patch", `[{"op": "add", "value": {"type": "integer"},
			"path": "/spec/versions/0/schema/openAPIV3Schema/properties/status/properties/inventory/properties/qpuCount"}]`)
		s.expectStatus(rule, "Applied")
	})

	It("says once that the cluster-wide kind is missing, and serves it while it is installed", func() {
		s.apply(bigHosts)
		s.start()
		s.expectStatus(bigHosts, "Applied matched=1")

		crd := clusterRuleCRD
		successor := bigHosts.clusterWide()
		install := func() {
			s.kubectl("", "create", "-f", crd)
			Eventually(s.Client.Create).WithArguments(s.ctx, successor.object("")).Should(Succeed())
		}
		history := s.record()
		install()
		s.delete(bigHosts)
		s.expectStatus(successor, "Applied matched=1")
		Expect(history()["a"]).To(Equal([]labelSet{{"size": "big"}}))
		Expect(strings.Count(s.controller.Log(), "ClusterAgentClassification CRD is not installed")).To(Equal(1))

		s.kubectl("", "delete", "-f", crd, "--timeout=1m")
		s.apply(ruleSpec{Name: "rack", Key: "rack", Value: "r1"})
		s.expectLabels(labelsByAgent{"a": {"rack": "r1"}})
		install()
		s.expectLabels(labelsByAgent{"a": {"rack": "r1", "size": "big"}})
	})
})

var _ = It("lets rules be deleted after the Agent CRD has been removed", func() {
	s := newScene(privateHub(testhub.Options{}))
	s.load(agentSpec{Name: "a", CPUs: 32})
	s.apply(bigHosts)
	s.start()
	s.expectStatus(bigHosts, "Applied matched=1")
	s.kubectl("", "delete", "crd/agents.agent-install.openshift.io", "--timeout=1m")
	Eventually(s.controller.Log).Should(ContainSubstring("The Agent CRD is not installed"))
	s.delete(bigHosts)
})
