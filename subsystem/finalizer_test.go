package subsystem

import (
	"net/http"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("A rule's finalizer", func() {
	var s *scene
	BeforeEach(func() {
		s = newScene(sharedHub())
		s.load(agentSpec{Name: "a", CPUs: 32})
	})

	DescribeTable("is not held by a refused write of another rule's value",
		func(rule ruleSpec) {
			s.patch(s.agent("a"), `{"metadata": {"labels": {"pool": "blue"}}}`)
			s.load(agentSpec{Name: "stuck", CPUs: 4})
			s.refuseUpdates("stuck")
			s.apply(rule, smallHosts)
			s.start()
			s.expectStatus(smallHosts, "WriteFailed shadowed=1")
			Eventually(s.stored).WithArguments(rule).Should(HaveField("Finalizers", ConsistOf(ruleFinalizer)))
			s.delete(rule)
			Expect(s.labels()).To(Equal(labelsByAgent{"a": {"size": "small"}, "stuck": {}}))
		},
		Entry("to an Agent outside its scope", ruleSpec{Name: "big", Value: "big", Cluster: true, Agents: selectorFor("pool", "blue")}),
		Entry("to an Agent in its scope", bigHosts),
	)

	DescribeTable("that is refused shows in the status, and the rule labels all the same",
		func(resource string, rule ruleSpec) {
			proxy := newLaggingProxy(s)
			allow := proxy.answer(http.StatusForbidden, patchesOf(resource))
			s.apply(rule)
			s.start(proxy.flag)
			s.expectStatus(rule, "WriteFailed matched=1")
			Expect(s.message(rule, "Ready")).To(ContainSubstring(proxyRefusal))
			Expect(s.labels()).To(Equal(labelsByAgent{"a": {"size": "big"}}))

			allow()
			s.expectStatus(rule, "Applied matched=1")
			Expect(s.stored(rule).GetFinalizers()).To(ConsistOf(ruleFinalizer))
		},
		Entry("on a namespaced rule", namespacedRules, bigHosts),
		Entry("on a cluster rule", clusterRules, bigHosts.clusterWide()),
	)
})
