package subsystem

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/agent-classifier/agent-classifier/internal/synthetic"
)

var _ = Describe("A rule that exceeds its budget", func() {
	// The rule runs away on hosts with one CPU, and matches the others.
	runaway := ruleSpec{Name: "runaway", Value: "big", Query: ".cpu.count > 1 or (.cpu.count | until(. < 0; . + 1)) < 0"}
	sound := ruleSpec{Name: "sound", Key: "rack", Value: "r1"}
	var s *scene
	BeforeEach(func() {
		s = newScene(sharedHub())
		s.load(append(numberedAgents(4, 1), agentSpec{Name: "fine", CPUs: 32})...)
		s.apply(sound)
		s.start()
	})
	labelsOfFine := func() labelSet { return s.labels()["fine"] }

	DescribeTable("on four Agents fails on those only",
		func(query string) {
			s.apply(runaway.withQuery(".cpu.count > 1 or (" + query + ")"))
			s.expectStatus(runaway, "Applied matched=1 errors=4 HasQueryErrors")
			s.expectStatus(sound, "Applied matched=5")
			Expect(s.message(runaway, "QueryErrors")).To(ContainSubstring("budget"))
			Expect(s.labels()).To(And(
				HaveKeyWithValue("fine", labelSet{"size": "big", "rack": "r1"}),
				HaveKeyWithValue("host-0", labelSet{"size": "QUERYERROR-big", "rack": "r1"})))
		},
		Entry("by endless recursion", "def depth: 1 + depth; depth > 0"),
		Entry("by a huge string", `"x" * 2e9 | length > 0`),
		Entry("by a comparison that explodes", "reduce range(40) as $i (1; [., .]) | . == ."),
	)

	Context("on a fifth", func() {
		const stopped = "QueryTooExpensive errors=5 HasQueryErrors"
		BeforeEach(func() {
			s.apply(runaway)
			s.expectStatus(runaway, "Applied matched=1 errors=4 HasQueryErrors")
			s.load(agentSpec{Name: "fifth", CPUs: 1})
			s.expectStatus(runaway, stopped)
			s.expectStatus(sound, "Applied matched=6")
			Expect(labelsOfFine()).To(Equal(labelSet{"size": "big", "rack": "r1"}), "a sound host keeps its label")
		})

		It("is stopped until its spec is edited, whatever becomes of those Agents and the controller", func() {
			Eventually(s.events).WithArguments(runaway.object(s.namespace)).Should(ContainElement(HavePrefix("Warning QueryTooExpensive: ")))
			s.setInventory(agentSpec{Name: "fifth", CPUs: 32})
			s.patch(runaway.object(s.namespace), `{"metadata": {"annotations": {%q: "true"}}}`, pinConsent)
			s.expectQuietRestart()
			s.expectStatus(runaway, stopped)

			s.apply(runaway.withQuery(runaway.Query + " "))
			s.expectStatus(runaway, "Applied matched=2 errors=4 HasQueryErrors")
			Expect(labelsOfFine()).To(Equal(labelSet{"size": "big", "rack": "r1"}))
		})

		It("is stopped again after an edit that does not help", func() {
			s.apply(runaway.withQuery(runaway.Query + " "))
			s.expectStatus(runaway, stopped)
		})

		It("does not stop the same query in another namespace", func() {
			other := s.elsewhere()
			other.load(agentSpec{Name: "stranger", CPUs: 32})
			other.apply(runaway)
			other.expectStatus(runaway, "Applied matched=1")
		})

		It("can still be deleted", func() {
			s.delete(runaway)
			Expect(s.labels()).To(HaveEach(labelSet{"rack": "r1"}))
		})
	})
})

var _ = Describe("A sound rule", func() {
	var s *scene
	BeforeEach(func() { s = newScene(sharedHub()) })

	It("is within its budget on a host with 5,000 disks", func() {
		rule := bigHosts.withQuery(`[.disks[] | select(.driveType != "ODD") | .sizeBytes // 0] | length > 4000 and add > 0`)
		s.hub.load(synthetic.StorageHost().Agent(s.namespace))
		s.apply(rule)
		s.start()
		s.expectStatus(rule, "Applied matched=1")
	})

	It("does not wait for another namespace's slow rules", func() {
		slow, rules := s.elsewhere(), make([]ruleSpec, 100)
		for i := range rules {
			rules[i] = ruleSpec{Name: fmt.Sprint("slow-", i), Query: fmt.Sprintf("reduce range(40) as $i (%d; [., .]) | . == .", i)}
		}
		slow.load(numberedAgents(20, 1)...)
		slow.apply(rules...)
		s.apply(bigHosts)
		s.start()
		s.expectStatus(bigHosts, "Applied")

		s.load(agentSpec{Name: "a", CPUs: 32})
		s.expectStatus(bigHosts, "Applied matched=1")
		Expect(s.labels()).To(HaveKeyWithValue("host-0", BeEmpty()), "the slow namespace should still be at work")
		Expect(s.writes().To("agents")).To(HaveLen(1))
	})

	It("gives no error when the controller's workers are killed", func() {
		if runtime.GOOS != "linux" {
			Skip("the workers are found through /proc")
		}
		s.load(agentSpec{Name: "a", CPUs: 32})
		s.apply(bigHosts)
		s.start()
		s.expectStatus(bigHosts, "Applied matched=1")
		var workers []string
		for _, children := range must(filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", s.controller.PID()))) {
			workers = append(workers, strings.Fields(string(must(os.ReadFile(children))))...)
		}
		Expect(workers).NotTo(BeEmpty())
		for _, pid := range workers {
			Expect(must(os.FindProcess(must(strconv.Atoi(pid)))).Kill()).To(Succeed())
		}

		history := s.record()
		s.load(agentSpec{Name: "b", CPUs: 32})
		s.expectStatus(bigHosts, "Applied matched=2")
		Expect(history()["b"]).To(Equal([]labelSet{{}, {"size": "big"}}))
	})
})
