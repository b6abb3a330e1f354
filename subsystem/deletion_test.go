package subsystem

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("Deleting a rule", func() {
	var s *scene
	BeforeEach(func() { s = newScene(sharedHub()) })

	DescribeTable("takes its labels off before the rule goes, with one write to each Agent",
		func(rule ruleSpec, status string) {
			s.load(numberedAgents(20, 32)...)
			s.apply(rule)
			s.start()
			s.expectStatus(rule, status)
			Expect(s.stored(rule).GetFinalizers()).To(ConsistOf(ruleFinalizer))
			s.hub.resetWrites()
			s.kubectl(s.manifest(rule), "delete", "-f", "-", "--timeout=1m")
			Expect(s.labels()).To(HaveEach(BeEmpty()))
			Expect(s.writes().To("agents")).To(HaveLen(20))
		},
		Entry("a matching rule", bigHosts, "Applied matched=20"),
		Entry("a failing rule", bigHosts.withQuery("error"), "Applied errors=20 HasQueryErrors"),
		Entry("a computed rule", ruleSpec{Name: "cpus", Cluster: true, ValueQuery: ".cpu.count"}, "Applied matched=20"),
	)

	It("leaves the label to a sibling with the same value, or hands it to one with another", func() {
		twin := ruleSpec{Name: "twin", Value: "big", Query: ".cpu.count >= 64"}
		other := ruleSpec{Name: "other", Value: "any", Cluster: true}
		s.load(agentSpec{Name: "a", CPUs: 64}, agentSpec{Name: "b", CPUs: 32})
		s.apply(bigHosts, twin, other)
		s.start()
		s.expectStatus(other, "Applied shadowed=2")
		history := s.record()
		s.delete(bigHosts)
		s.expectStatus(other, "Applied matched=1 shadowed=1")
		Expect(history()).To(Equal(map[string][]labelSet{"a": {{"size": "big"}}, "b": {{"size": "big"}, {"size": "any"}}}))
	})

	It("takes its label, and no other, from an Agent with no inventory", func() {
		s.load(agentSpec{Name: "a", Labels: labelSet{"size": "big", "rack": "r1"}}, agentSpec{Name: "b", Labels: labelSet{"size": "small"}})
		s.apply(bigHosts)
		s.start()
		s.expectStatus(bigHosts, "Applied")
		s.delete(bigHosts)
		Expect(s.labels()).To(Equal(labelsByAgent{"a": {"rack": "r1"}, "b": {"size": "small"}}))
	})

	Context("whose label one Agent got from the controller, and one from someone else", func() {
		BeforeEach(func() {
			s.load(agentSpec{Name: "ours", CPUs: 32}, agentSpec{Name: "theirs", CPUs: 32, Labels: labelSet{"size": "big"}})
			s.apply(bigHosts)
			s.start()
			s.expectStatus(bigHosts, "Applied matched=2")
		})

		It("clears both, though the finalizer is released early", func() {
			s.deleteByForce(bigHosts)
			s.expectLabels(labelsByAgent{"ours": {}, "theirs": {}})
		})

		It("clears both, if it waited for the controller to return", func() {
			s.controller.Kill()
			s.beginDeleting(bigHosts)
			s.start()
			s.expectStatus(bigHosts, "gone")
			Expect(s.labels()).To(Equal(labelsByAgent{"ours": {}, "theirs": {}}))
		})

		It("clears the controller's, if it was removed by force while that was down", func() {
			s.controller.Kill()
			s.deleteByForce(bigHosts)
			s.start()
			s.catchUp()
			Expect(s.labels()).To(Equal(labelsByAgent{"ours": {}, "theirs": {"size": "big"}}))
		})

		It("leaves another finalizer alone", func() {
			s.patch(bigHosts.object(s.namespace), `{"metadata": {"finalizers": ["example.com/backup", %q]}}`, ruleFinalizer)
			s.beginDeleting(bigHosts)
			Eventually(s.stored).WithArguments(bigHosts).Should(HaveField("Finalizers", ConsistOf("example.com/backup")))
			s.expectStatus(bigHosts, "Deleting")
			Expect(s.labels()).To(HaveEach(BeEmpty()))
		})

		// The hub runs no namespace controller, so the specs do its part.
		DescribeTable("does not hold up the deletion of its namespace",
			func(kinds string) {
				s.patch(s.agent("ours"), `{"metadata": {"finalizers": ["example.com/unbind"]}}`)
				Expect(s.Client.Delete(s.ctx, s.namespaceObject())).To(Succeed())
				s.kubectl("", "delete", kinds, "--all", "--wait=false")
				s.expectStatus(bigHosts, "gone")
				Expect(s.labels()).To(Equal(labelsByAgent{"ours": {}}))
			},
			Entry("with the Agents first", "agents,agentclassifications"),
			Entry("with the rules first", "agentclassifications,agents"),
		)
	})
})
