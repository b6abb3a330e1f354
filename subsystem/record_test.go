package subsystem

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

var _ = Describe("The record", func() {
	cpus := ruleSpec{Name: "cpus", Key: "cpus", Cluster: true, ValueQuery: ".cpu.count"}
	var s *scene
	BeforeEach(func() { s = newScene(sharedHub()) })
	record := func() string {
		agent := s.agent("a")
		Expect(s.Client.Get(s.ctx, client.ObjectKeyFromObject(agent), agent)).To(Succeed())
		return agent.GetAnnotations()[hostRecord]
	}
	events := func() []string { return s.events(s.agent("a")) }

	It("keeps a computed label ours through a restore without managedFields", func() {
		s.load(agentSpec{Name: "a", CPUs: 32})
		s.apply(cpus)
		s.start()
		s.expectStatus(cpus, "Applied matched=1")
		s.controller.Kill()
		s.patch(s.agent("a"), `{"metadata": {"managedFields": [{}]}}`)
		s.deleteByForce(cpus)
		s.start()
		s.expectLabels(labelsByAgent{"a": {}})
	})

	It("adopts a computed label that is right already, in one write, so that it goes with its rule", func() {
		s.load(agentSpec{Name: "a", CPUs: 32, Labels: labelSet{"cpus": "32"}})
		s.apply(cpus)
		s.start()
		s.expectStatus(cpus, "Applied matched=1")
		Expect(record()).To(Equal("v1;cpus=32"))
		Expect(s.writes().To("agents")).To(HaveLen(1))
		s.delete(cpus)
		Expect(s.labels()).To(Equal(labelsByAgent{"a": {}}))
	})

	It("lets no pin that its rule refuses take effect while a restore has yet to bring the rule", func() {
		s.start()
		s.load(agentSpec{Name: "a", Labels: labelSet{"size": "big"}, Pins: labelSet{"size": "small"}})
		s.catchUp()
		s.apply(bigHosts)
		s.setInventory(agentSpec{Name: "a", CPUs: 32})
		s.expectStatus(bigHosts, "Applied matched=1")
		Expect(s.writes().To("agents")).To(BeEmpty())
	})

	It("has the cause and the old value of each change, and only the hardware's gets an Event", func() {
		rule := ruleSpec{Name: "cpus", Key: "cpus", Cluster: true, ValueQuery: ".cpu.count", Overridable: true}
		s.apply(rule)
		s.start()
		s.expectStatus(rule, "Applied")
		s.load(agentSpec{Name: "a", CPUs: 32})
		s.expectStatus(rule, "Applied matched=1")
		rule.ValueQuery = ".cpu.count * 2"
		s.apply(rule)
		Eventually(record).Should(MatchRegexp("^v1;cpus=64;.*;rule:cpus=32$"))
		s.wipeLabels("a")
		Eventually(record).Should(HaveSuffix(";repair:cpus"))
		s.kubectl("", "annotate", "agent/a", pinPrefix+"cpus=1")
		Eventually(record).Should(HaveSuffix(";pin:cpus=64"))
		s.kubectl("", "annotate", "agent/a", pinPrefix+"cpus-")
		Eventually(record).Should(HaveSuffix(";pin:cpus=1"))
		Expect(events()).To(BeEmpty())

		s.setInventory(agentSpec{Name: "a", CPUs: 16})
		Eventually(record).Should(HaveSuffix(";hardware:cpus=64"))
		Eventually(events).Should(ConsistOf("Warning HardwareChanged: A new inventory changed cpus from 64 to 32"))

		By("also while no controller runs")
		s.expectStatus(rule, "Applied matched=1")
		s.controller.Kill()
		s.setInventory(agentSpec{Name: "a", CPUs: 8})
		s.start()
		Eventually(events).Should(ContainElement(HaveSuffix("cpus from 32 to 16")))
	})

	It("is left to a writer that removes it a fourth time", func() {
		s.load(agentSpec{Name: "a", CPUs: 32})
		s.apply(cpus)
		s.start()
		for range 4 {
			Eventually(record).ShouldNot(BeEmpty())
			s.kubectl("", "annotate", "agent/a", hostRecord+"-")
		}
		s.expectStatus(cpus, "Applied matched=1 Contested")
		Expect(s.writes().To("agents")).To(HaveLen(4))
	})
})
