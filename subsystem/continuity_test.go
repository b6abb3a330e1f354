package subsystem

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

var _ = Describe("A right label never drops", func() {
	big := labelSet{"size": "big"}
	var s *scene
	BeforeEach(func() { s = newScene(sharedHub()) })

	It("when a cluster-wide rule replaces a namespaced one, however late the controller hears of it", func() {
		old, successor := bigHosts, bigHosts.clusterWide()
		s.load(agentSpec{Name: "a", CPUs: 32}, agentSpec{Name: "restored", Labels: big})
		s.apply(old)
		lag := newLaggingProxy(s)
		s.start(lag.flag)
		s.expectStatus(old, "Applied matched=1")
		history := s.record()

		release := lag.hold("clusteragentclassifications")
		s.apply(successor)
		s.beginDeleting(old)
		Consistently(s.labels, sceneLull).Should(HaveEach(big))
		release()
		s.expectStatus(old, "gone")
		s.expectStatus(successor, "Applied matched=1")
		Expect(history()).To(Equal(map[string][]labelSet{"a": {big}, "restored": {big}}))
	})

	It("when a backup is restored: Agents, then rules, then inventories", func() {
		cpus := ruleSpec{Name: "cpus", Key: "cpus", Cluster: true, ValueQuery: ".cpu.count"}
		saved := labelSet{"size": "big", "cpus": "32"}
		s.start()
		// A backup also holds the managedFields that say who wrote each label.
		agent := agentSpec{Name: "a", Labels: saved}.object(s.namespace)
		Expect(s.Client.Create(s.ctx, agent, client.FieldOwner("agent-classifier"))).To(Succeed())
		history := s.record()
		s.catchUp()
		s.apply(bigHosts, cpus)
		s.expectStatus(bigHosts, "Applied")
		s.expectStatus(cpus, "Applied")
		s.setInventory(agentSpec{Name: "a", CPUs: 32})
		s.expectStatus(bigHosts, "Applied matched=1")
		s.expectStatus(cpus, "Applied matched=1")
		Expect(history()["a"]).To(Equal([]labelSet{saved}))
		Expect(s.writes().To("agents")).To(HaveLen(1), "to add the record")
	})

	It("when the rules take longer to read than the Agents", func() {
		s.load(agentSpec{Name: "a", CPUs: 32})
		s.apply(bigHosts.clusterWide())
		s.start()
		s.expectStatus(bigHosts.clusterWide(), "Applied matched=1")
		s.controller.Kill()
		s.hub.resetWrites()

		lag := newLaggingProxy(s)
		release := lag.hold("clusteragentclassifications")
		s.start(lag.flag)
		Eventually(s.controller.Log).Should(ContainSubstring("Starting workers"))
		Consistently(s.writes, sceneLull).Should(BeEmpty())
		release()
		s.expectNoWrites()
	})

	It("when the API server restarts, after which the same controller carries on", func() {
		rack := ruleSpec{Name: "rack", Key: "rack", Value: "r1", Cluster: true, Namespaces: outsideLabs}
		s.load(agentSpec{Name: "steady", CPUs: 32}, agentSpec{Name: "shrinks", CPUs: 32}, agentSpec{Name: "leaves", CPUs: 32})
		s.apply(bigHosts, rack)
		s.start()
		s.expectStatus(bigHosts, "Applied matched=3")
		s.expectStatus(rack, "Applied matched=3")
		s.hub.resetWrites()

		Expect(s.RestartAPIServer()).To(Succeed())
		Eventually(s.Client.Delete).WithArguments(s.ctx, s.agent("leaves")).Should(Succeed())
		s.setInventory(agentSpec{Name: "shrinks", CPUs: 4})
		s.expectLabels(labelsByAgent{"steady": {"size": "big", "rack": "r1"}, "shrinks": {"rack": "r1"}})
		s.expectStatus(bigHosts, "Applied matched=1")
		s.expectStatus(rack, "Applied matched=2")
		Expect(s.writes().Named("steady")).To(BeEmpty())
	})
})
