package subsystem

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("A rule's status", func() {
	var s *scene
	BeforeEach(func() { s = newScene(sharedHub()) })

	It("has its zeros written, and all four conditions", func() {
		s.apply(bigHosts)
		s.start()
		s.expectStatus(bigHosts, "Applied")
		Expect(s.kubectl("", "get", "agentclassification/big", "-o",
			"jsonpath={.status['matchedCount','errorCount','shadowedCount','observedGeneration']} {.status.conditions[*].reason}",
		)).To(Equal("0 0 0 1 Applied NoQueryErrors NoWarnings NoConflict"))
	})

	It("gives the causes of errors with a few Agents' names, and an Event for the failure and the recovery", func() {
		s.load(numberedAgents(8, 32)...)
		s.start()
		s.apply(bigHosts.withQuery(`error("unplugged")`))
		s.expectStatus(bigHosts, "Applied errors=8 HasQueryErrors")
		Expect(s.message(bigHosts, "QueryErrors")).To(MatchRegexp("unplugged.* host-0, host-1, host-2 and 5 more$"))

		s.load(agentSpec{Name: "late", CPUs: 32})
		s.expectStatus(bigHosts, "Applied errors=9 HasQueryErrors")
		s.apply(bigHosts)
		s.expectStatus(bigHosts, "Applied matched=9")
		Eventually(s.events).WithArguments(bigHosts.object(s.namespace)).Should(HaveExactElements(
			MatchRegexp("^Warning HasQueryErrors: .*unplugged"), HavePrefix("Normal NoQueryErrors: ")))
	})

	It("gives Events for a cluster-wide rule too, and repeats none after a restart", func() {
		rule := bigHosts.clusterWide()
		s.apply(rule.withQuery("howmany"))
		s.start()
		events := func() []string { return s.events(rule.object(s.namespace)) }
		Eventually(events).Should(ConsistOf(MatchRegexp("^Warning InvalidQuery: .*howmany")))
		s.expectQuietRestart()
		s.apply(rule)
		Eventually(events).Should(HaveExactElements(HavePrefix("Warning InvalidQuery: "), HavePrefix("Normal Applied: ")))
	})

	It("quotes an inventory briefly, and with no control character", func() {
		for i := range 6 {
			s.load(agentSpec{Name: fmt.Sprint("host-", i), Inventory: fmt.Sprintf(`{"hostname": "%d\u001b[2J\n%s"}`, i, strings.Repeat("é", 2000))})
		}
		s.apply(bigHosts.withQuery("error(.hostname)"))
		s.start()
		s.expectStatus(bigHosts, "Applied errors=6 HasQueryErrors")
		for _, condition := range s.stored(bigHosts).GetStatus().Conditions {
			Expect(len(condition.Message)).To(BeNumerically("<=", 1024))
			Expect(condition.Message).NotTo(MatchRegexp("[[:cntrl:]]"))
		}
		Eventually(s.events).WithArguments(bigHosts.object(s.namespace)).Should(ConsistOf(HavePrefix("Warning HasQueryErrors: ")))
	})

	It("warns of a misspelt field until the query is mended", func() {
		s.load(agentSpec{Name: "a", CPUs: 32})
		s.apply(bigHosts.withQuery(".cpu.cuont >= 16"))
		s.start()
		s.expectStatus(bigHosts, "Applied UnknownField")
		Expect(s.message(bigHosts, "QueryWarnings")).To(MatchRegexp("cuont.*count"))
		s.apply(bigHosts)
		s.expectStatus(bigHosts, "Applied matched=1")
	})

	It("drops that warning when an Agent turns out to have the field, even in another namespace", func() {
		rule := bigHosts.withQuery(".qpuCount > 0")
		s.load(agentSpec{Name: "a", CPUs: 32})
		s.apply(rule)
		s.start()
		s.expectStatus(rule, "Applied UnknownField")
		s.elsewhere().load(agentSpec{Name: "b", Inventory: `{"qpuCount": 1}`})
		s.expectStatus(rule, "Applied")
	})

	It("shows no count until the whole hub has been read", func() {
		s.load(numberedAgents(3, 32)...)
		s.apply(bigHosts)
		lag := newLaggingProxy(s)
		release := lag.hold("agents")
		s.start(lag.flag)
		Eventually(s.controller.Log).Should(ContainSubstring("Starting workers"))
		Consistently(s.writes, sceneLull).Should(BeEmpty())
		release()
		s.expectStatus(bigHosts, "Applied matched=3")
	})
})
