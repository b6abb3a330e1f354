package subsystem

import (
	"net/http"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("A forbidden watch", func() {
	var (
		s     *scene
		proxy *laggingProxy
	)
	rules := []ruleSpec{bigHosts, {Name: "rack", Key: "rack", Value: "r1", Cluster: true}}
	BeforeEach(func() {
		s = newScene(sharedHub())
		s.load(agentSpec{Name: "a", CPUs: 32})
		s.apply(rules...)
		proxy = newLaggingProxy(s)
	})

	DescribeTable("that no label depends on stops nothing, nor a start",
		func(forbidden requestFilter) {
			r := s.startProbed(proxy.flag)
			s.expectStatuses(rules, "Applied matched=1")
			attempts := proxy.count(forbidden)
			proxy.answer(http.StatusForbidden, forbidden)
			Eventually(attempts).Should(BeNumerically(">", 0))
			s.load(agentSpec{Name: "b", CPUs: 32})
			s.expectStatuses(rules, "Applied matched=2")
			Expect(r.probe("/readyz")).To(Equal(http.StatusOK))

			r.Kill()
			r = s.startProbed(proxy.flag)
			s.load(agentSpec{Name: "c", CPUs: 32})
			s.expectStatuses(rules, "Applied matched=3")
			Eventually(r.probe).WithArguments("/readyz").Should(Equal(http.StatusOK))
		},
		Entry("of the Agent CRD", readsOf("customresourcedefinitions")),
		Entry("of Namespaces, while no rule selects by them", watchesOf("namespaces")),
	)

	DescribeTable("that labels depend on shows in Ready, /readyz and a gauge, until it is allowed again",
		func(resource, kind string) {
			const stalled = "agent_classifier_stalled"
			r, metric := s.startMonitored(proxy.flag)
			s.expectStatuses(rules, "Applied matched=1")

			allow := proxy.answer(http.StatusForbidden, watchesOf(resource))
			for _, rule := range rules {
				Eventually(s.status).WithArguments(rule).Should(HavePrefix("Stalled"))
				Expect(s.message(rule, "Ready")).To(MatchRegexp(`\b%ss?\b`, kind))
			}
			Eventually(r.probe).WithArguments("/readyz").Should(Equal(http.StatusInternalServerError))
			Eventually(metric).WithArguments(stalled).Should(BeEquivalentTo(1))
			Expect(r.probe("/healthz")).To(Equal(http.StatusOK))

			allow()
			s.expectStatuses(rules, "Applied matched=1")
			Eventually(r.probe).WithArguments("/readyz").Should(Equal(http.StatusOK))
			Eventually(metric).WithArguments(stalled).Should(BeZero())
			s.load(agentSpec{Name: "b", CPUs: 32})
			s.expectStatuses(rules, "Applied matched=2")
		},
		Entry("of Agents", "agents", "Agent"),
		Entry("of namespaced rules", namespacedRules, "AgentClassification"),
		Entry("of cluster rules", clusterRules, "ClusterAgentClassification"),
	)
})
