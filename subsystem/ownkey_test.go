package subsystem

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

var _ = Describe("A key of the user's own", func() {
	const key = testhub.OwnPrefix + "size"
	var s *scene
	size := ruleSpec{
		Name: "size", Key: key, Cluster: true, Overridable: true, MaxChanged: "0",
		ValueQuery: `if .cpu.count >= 16 then "large" else "small" end`,
	}
	sizes := func() map[string]string {
		values := map[string]string{}
		for name, set := range s.labels() {
			values[name] = set[key]
		}
		return values
	}
	BeforeEach(func() {
		s = newScene(sharedHub())
		s.load(
			agentSpec{Name: "right", CPUs: 32, Labels: labelSet{key: "large"}}, agentSpec{Name: "missed", CPUs: 4},
			agentSpec{Name: "wrong", CPUs: 4, Labels: labelSet{key: "large"}}, agentSpec{Name: "special", CPUs: 4, Labels: labelSet{key: "large"}},
		)
	})

	It("is taken over from people, as the guide says", func() {
		By("seeing where people and the rule disagree")
		Expect(s.hub.cli(s.manifest(size), "preview", "-A", "-f", "-").Stdout).To(And(
			MatchRegexp(`size leaves 2 Agents with large where the rule gives small\s+special, wrong`),
			ContainSubstring("1 label gained, 0 lost, 0 changed")))

		By("applying it, with no label moved")
		s.start()
		s.apply(size)
		s.expectStatus(size, "Applied matched=2 shadowed=2 ForeignValue")
		Expect(sizes()).To(Equal(map[string]string{"right": "large", "missed": "small", "wrong": "large", "special": "large"}))
		Expect(s.message(size, "LabelConflict")).To(ContainSubstring("large where the rule gives small, on %[1]s/special, %[1]s/wrong", s.namespace))
		Expect(s.hub.cli("", "explain", "-n", s.namespace, "wrong").Stdout).To(ContainSubstring("Someone else has set this value"))
		Expect(s.hub.cli("", "report", "-A").Stdout).To(MatchRegexp(key + `\n.*\n +large +3`))

		By("settling the conflicts")
		s.kubectl("", "label", "agent", "wrong", "--overwrite", key+"=small")
		s.kubectl("", "annotate", "agent", "special", "example.org."+pinPrefix+"size=large")
		s.expectStatus(size, "Applied matched=3 shadowed=1")
		s.expectQuietRestart()

		By("following the hardware")
		s.setInventory(agentSpec{Name: "right", CPUs: 8})
		Eventually(sizes).Should(HaveKeyWithValue("right", "small"))

		By("holding a bad edit")
		edited := size
		edited.ValueQuery = `"large"`
		s.apply(edited)
		s.expectStatus(edited, "TooManyChanges matched=3 shadowed=1")

		By("leaving all that people had set")
		s.delete(size)
		Expect(sizes()).To(Equal(map[string]string{"right": "small", "missed": "", "wrong": "small", "special": "large"}))
	})

	It("keeps what people had set through prune", func() {
		s.apply(size)
		s.start()
		s.expectStatus(size, "Applied matched=2 shadowed=2 ForeignValue")
		s.controller.Kill()
		s.hub.dropLeases()
		Expect(s.hub.cli("", "prune", "--labels", "--yes").Stdout).To(ContainSubstring(key + "=small from 1 Agent"))
		Expect(sizes()).To(Equal(map[string]string{"right": "large", "missed": "", "wrong": "large", "special": "large"}))
	})

	It("is left to someone who changes our value", func() {
		s.apply(size)
		s.start()
		s.expectStatus(size, "Applied matched=2 shadowed=2 ForeignValue")
		s.kubectl("", "label", "agent", "missed", "--overwrite", key+"=tiny")
		s.expectStatus(size, "Applied matched=1 shadowed=3 ForeignValue")
		s.kubectl("", "label", "agent", "missed", "--overwrite", key+"=small")
		s.expectStatus(size, "Applied matched=2 shadowed=2 ForeignValue")
		s.delete(size)
		Expect(sizes()).To(HaveKeyWithValue("missed", "small"))
	})

	It("is adopted for one rule after another, with no contest", func() {
		s.start()
		for i := range 6 {
			rule := ruleSpec{Name: fmt.Sprint("rule-", i), Key: fmt.Sprint(key, i), Value: "yes", Cluster: true, Query: ".cpu.count == 32"}
			s.kubectl("", "label", "agent", "right", rule.Key+"=yes")
			s.apply(rule)
			s.expectStatus(rule, "Applied matched=1")
		}
	})

	Context("that a selector names", func() {
		selects := ruleSpec{Name: "selects", Key: "role", Value: "db", Cluster: true, Agents: selectorFor(key, "large")}

		It("holds the rule that selects, if it comes second", func() {
			s.apply(size)
			s.start()
			s.expectStatus(size, "Applied matched=2 shadowed=2 ForeignValue")
			Expect(s.hub.cliFailure(s.manifest(selects), "check", "--live", "-f", "-")).To(ContainSubstring("error[InvalidSelector]"))
			s.apply(selects)
			s.expectStatus(selects, "InvalidSelector")
			Expect(s.message(selects, "Ready")).To(ContainSubstring("the rule size gives " + key))

			s.delete(size)
			s.expectStatus(selects, "Applied matched=3")
		})

		It("holds the rule that gives it, if that comes second, and lets the other be edited", func() {
			s.apply(selects)
			s.start()
			s.expectStatus(selects, "Applied matched=3")
			s.apply(size)
			s.expectStatus(size, "InvalidSelector")
			s.apply(selects.withQuery(".cpu.count >= 16"))
			s.expectStatus(selects, "Applied matched=1")
			Expect(sizes()).To(HaveKeyWithValue("missed", ""))

			freed := selects
			freed.Agents = nil
			s.apply(freed)
			s.expectStatus(size, "Applied matched=2 shadowed=2 ForeignValue")
		})

		It("holds a rule that selects by its own label", func() {
			own := size
			own.Agents = selects.Agents
			s.apply(own)
			s.start()
			s.expectStatus(own, "InvalidSelector")
		})
	})
})
