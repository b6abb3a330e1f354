package subsystem

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("Counts by value", func() {
	var s *scene
	cpus := ruleSpec{Name: "cpus", Key: "cpus", Cluster: true, ValueQuery: "$host.cpu.count"}
	BeforeEach(func() { s = newScene(sharedHub()) })
	values := func() string { return fmt.Sprint(s.clusterStatus(cpus).Values) }

	It("have the commonest first, and keep a value whose last host is claimed and waits", func() {
		s.load(agentSpec{Name: "a", CPUs: 8}, agentSpec{Name: "b", CPUs: 8}, agentSpec{Name: "c", CPUs: 64})
		s.patchStatus(s.agent("c"), `{"conditions": [
			{"type": "Connected", "status": "True"}, {"type": "Validated", "status": "True"}, {"type": "Bound", "status": "False"}]}`)
		s.apply(cpus)
		s.start()
		Eventually(values).Should(Equal("[{8 2 0} {64 1 1}]"))
		Expect(s.kubectl("", "describe", "clusteragentclassification", "cpus")).To(MatchRegexp(`Claimable: +1\n +Count: +1\n +Value: +64`))

		s.kubectl("", "label", "agent/c", "agentMachineRef=machine")
		s.report("c", "")
		s.expectStatus(cpus, "Applied matched=2")
		Expect(values()).To(Equal("[{8 2 0} {64 1 0}]"))

		s.kubectl("", "delete", "agents", "--all")
		Eventually(values).Should(Equal("[]"))
	})

	It("stay few where each host has a value of its own", func() {
		agents := numberedAgents(50, 0)
		for i := range agents {
			agents[i].CPUs = i + 1
		}
		s.load(agents...)
		s.apply(cpus)
		s.start()
		s.expectStatus(cpus, "Applied matched=50")
		Expect(s.clusterStatus(cpus)).To(And(HaveField("Values", HaveLen(32)), HaveField("OmittedValues", 18)))
		s.expectQuietRestart()
	})
})
