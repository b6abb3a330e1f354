package subsystem

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("A pin", func() {
	rule := ruleSpec{Name: "big", Value: "big", Overridable: true}
	var s *scene
	BeforeEach(func() {
		s = newScene(sharedHub())
		s.load(agentSpec{Name: "a", CPUs: 32})
		s.apply(rule)
		s.start()
		s.expectStatus(rule, "Applied matched=1")
	})
	annotate := func(pin string) { s.kubectl("", "annotate", "agent/a", "--overwrite", pinPrefix+pin) }
	events := func() []string { return s.events(s.agent("a")) }

	It("holds through an edit, a restart, a wipe, a new rule and the rule's deletion", func() {
		annotate("size=tiny")
		s.expectStatus(rule, "Applied shadowed=1")
		history := s.record()

		s.apply(rule.withQuery("error"))
		s.expectStatus(rule, "Applied errors=1 HasQueryErrors")
		s.restart()
		s.wipeLabels("a")
		s.expectLabels(labelsByAgent{"a": {"size": "tiny"}})
		s.apply(ruleSpec{Name: "rack", Key: "rack", Value: "r1"})
		s.delete(rule)
		annotate("size-")
		s.expectLabels(labelsByAgent{"a": {"rack": "r1"}})
		Expect(history()["a"]).To(Equal([]labelSet{{"size": "tiny"}, {}, {"size": "tiny"}, {"size": "tiny", "rack": "r1"}, {"rack": "r1"}}))
		Expect(events()).To(BeEmpty())
	})

	It("can take the label away, and unpinning restores it", func() {
		annotate("size=-")
		s.expectLabels(labelsByAgent{"a": {}})
		annotate("size-")
		s.expectLabels(labelsByAgent{"a": {"size": "big"}})
	})

	It("lasts only while the rule's author consents, and an Event says why not", func() {
		annotate("size=tiny")
		s.expectLabels(labelsByAgent{"a": {"size": "tiny"}})
		s.kubectl("", "annotate", "agentclassification/big", pinConsent+"-")
		s.expectLabels(labelsByAgent{"a": {"size": "big"}})
		Eventually(events).Should(ConsistOf(MatchRegexp("^Warning PinIgnored: .*big is not overridable")))
		s.kubectl("", "annotate", "agentclassification/big", pinConsent+"=true")
		s.expectLabels(labelsByAgent{"a": {"size": "tiny"}})
	})

	It("that is illegal gets one Event, which a restart does not repeat", func() {
		annotate("size=very small")
		Eventually(events).Should(ConsistOf(MatchRegexp(`^Warning PinIgnored: .*"very small" is not a legal label value`)))
		s.expectQuietRestart()
		Expect(s.labels()).To(Equal(labelsByAgent{"a": {"size": "big"}}))
	})
})
