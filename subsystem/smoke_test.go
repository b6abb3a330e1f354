package subsystem

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/agent-classifier/agent-classifier/internal/synthetic"
)

var _ = Describe("The main job", func() {
	It("lets kubectl find the hosts that a rule matches", func() {
		h := sharedHub()
		ns := h.namespace()
		h.load(
			synthetic.TinyAgent(ns, "big", `{"cpu":{"count":64}}`),
			synthetic.TinyAgent(ns, "small", `{"cpu":{"count":2}}`),
		)
		controller := h.run()

		h.apply(newRule(ns, "large", "size", "large", ".cpu.count >= 32"))
		h.awaitReady(ns, "large")

		Expect(h.kubectl("get", "agents", "-n", ns, "-l", "agentclassification.agent-install.openshift.io/size=large", "-o", "name")).
			To(Equal("agent.agent-install.openshift.io/big\n"))
		Expect(h.labels(ns, "small")).To(BeEmpty())
		Expect(h.status(ns, "large").MatchedCount).To(Equal(1))
		Expect(h.writes().To("agents")).To(ConsistOf(HaveField("Name", "big")))
		Expect(controller.Stop()).To(Succeed())
	})
})
