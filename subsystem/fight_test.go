package subsystem

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("Another writer", func() {
	var s *scene
	BeforeEach(func() {
		s = newScene(sharedHub())
		s.load(agentSpec{Name: "a", CPUs: 32})
		s.apply(bigHosts)
		s.start()
		s.expectStatus(bigHosts, "Applied matched=1")
		s.hub.resetWrites()
	})

	// contest undoes a label four times, of which the controller has to repair three.
	contest := func(undo func()) {
		GinkgoHelper()
		right := s.labels()
		for range 3 {
			undo()
			s.expectLabels(right)
		}
		undo()
		s.expectStatus(bigHosts, "Applied Contested")
	}
	wipe := func() { s.wipeLabels("a") }

	DescribeTable("has the last word on a label at the fourth time",
		func(undo func(), left labelSet) {
			contest(undo)
			Expect(s.message(bigHosts, "LabelConflict")).To(HaveSuffix(" on a"))
			Expect(s.writes().To("agents")).To(HaveLen(3))
			s.hub.resetWrites()
			s.expectNoWrites()
			Expect(s.labels()).To(Equal(labelsByAgent{"a": left}))
		},
		Entry("that it removes it", wipe, labelSet{}),
		Entry("that it changes it", func() { s.setSizeLabel(s.agent("a"), "small") }, labelSet{"size": "small"}),
	)

	It("has the last word on a label that it keeps adding", func() {
		s.setInventory(agentSpec{Name: "a", CPUs: 4})
		s.expectStatus(bigHosts, "Applied")
		contest(func() { s.setSizeLabel(s.agent("a"), "big") })
		Expect(s.labels()).To(Equal(labelsByAgent{"a": {"size": "big"}}))

		By("but not once the rule is deleted")
		s.delete(bigHosts)
		Expect(s.labels()).To(Equal(labelsByAgent{"a": {}}))
	})

	It("wins only that key, and only until the controller wants another value", func() {
		contest(wipe)
		s.apply(ruleSpec{Name: "rack", Key: "rack", Value: "r1"})
		s.expectLabels(labelsByAgent{"a": {"rack": "r1"}})
		s.apply(ruleSpec{Name: "huge", Value: "huge", Cluster: true, Priority: 1})
		s.expectLabels(labelsByAgent{"a": {"rack": "r1", "size": "huge"}})
		s.expectStatus(bigHosts, "Applied shadowed=1")
	})

	It("wins nothing beyond a time in which no rule wanted the label", func() {
		inRack := ruleSpec{Name: "rack", Key: "rack", Value: "r1", Cluster: true, Namespaces: outsideLabs}
		s.apply(inRack)
		s.expectStatus(inRack, "Applied matched=1")
		contest(wipe)
		s.expectStatus(inRack, "Applied Contested")
		s.labelNamespace(`{"lab": "true"}`)
		s.expectStatus(inRack, "Applied")
		s.labelNamespace(`{"lab": null}`)
		s.expectLabels(labelsByAgent{"a": {"rack": "r1"}})
	})

	It("loses a key when the namespaced rule that it acted for has gone", func() {
		successor := bigHosts.clusterWide()
		s.apply(successor)
		contest(wipe)
		s.delete(bigHosts)
		s.expectLabels(labelsByAgent{"a": {"size": "big"}})
		s.expectStatus(successor, "Applied matched=1")
	})

	It("causes no more writes of status by flipping a contested label back and forth", func() {
		contest(wipe)
		s.setSizeLabel(s.agent("a"), "big")
		s.expectStatus(bigHosts, "Applied matched=1")
		wipe()
		s.expectStatus(bigHosts, "Applied Contested")

		s.hub.resetWrites()
		s.setSizeLabel(s.agent("a"), "big")
		s.expectNoWrites()
	})

	It("has the last word on a status at the fourth time, until the controller's own result changes", func() {
		for _, status := range []string{`{"matchedCount": 7}`, `{"conditions": []}`, `null`} {
			s.patchStatus(bigHosts.object(s.namespace), status)
			s.expectStatus(bigHosts, "Applied matched=1")
		}
		s.hub.resetWrites()
		s.patchStatus(bigHosts.object(s.namespace), `{"matchedCount": 7}`)
		s.expectNoWrites()
		s.load(agentSpec{Name: "b", CPUs: 32})
		s.expectStatus(bigHosts, "Applied matched=2")
	})

	It("does not pass for a CRD that prunes by dropping the fields that it does not know", func() {
		fallback := smallHosts
		s.apply(fallback)
		s.expectStatus(fallback, "Applied shadowed=1")
		s.patchStatus(fallback.object(s.namespace), `{"shadowedCount": null, "observedGeneration": null}`)
		s.load(agentSpec{Name: "b", CPUs: 32})
		s.expectStatus(fallback, "Applied shadowed=2")
	})

	It("keeps a condition of its own", func() {
		s.patchStatus(bigHosts.object(s.namespace), `{"conditions": [{"type": "Audited", "status": "True"}]}`)
		s.load(agentSpec{Name: "b", CPUs: 32})
		s.expectStatus(bigHosts, "Applied matched=2")
		Expect(s.stored(bigHosts).GetStatus().Conditions).To(ContainElement(HaveField("Type", BeEquivalentTo("Audited"))))
	})
})
