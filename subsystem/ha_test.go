package subsystem

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/agent-classifier/agent-classifier/internal/synthetic"
)

var _ = Describe("Two replicas", Ordered, func() {
	const inventory = `{"cpu":{"count":64}}`
	var (
		h               testHub
		in              *installation
		ns, version     string
		leader, standby *replica
	)
	versionOfFirst := func() string {
		return h.kubectl("get", "agent", "first", "-n", ns, "-o", "jsonpath={.metadata.resourceVersion}")
	}
	expectLabelling := func(name string) {
		GinkgoHelper()
		h.load(synthetic.TinyAgent(ns, name, inventory))
		Eventually(h.labels).WithArguments(ns, name).Should(HaveKeyWithValue("size", "large"))
	}
	// A flicker would have changed the version of the Agent that was labelled before the handover.
	expectTakeover := func(name string) {
		GinkgoHelper()
		expectLabelling(name)
		h.awaitReady(ns, "large")
		Expect(versionOfFirst()).To(Equal(version))
	}

	BeforeAll(func() {
		h = sharedHub()
		ns = h.namespace()
		h.apply(newRule(ns, "large", "size", "large", ".cpu.count >= 32"))
		in = install(h, "config/default", "agent-classifier")
		leader = in.start()
		expectLabelling("first")
		version = versionOfFirst()
		standby = in.start()
	})

	It("leave the writing to one", func() {
		expectLabelling("second")
		Eventually(leader.Log).Should(ContainSubstring("Wrote labels"))
		Expect(standby.Log()).NotTo(ContainSubstring("Wrote labels"))
	})

	It("both answer admission from a warm cache", func() {
		for _, r := range []*replica{leader, standby} {
			in.route(r)
			Eventually(in.dryRun).WithArguments(ns).Should(BeEmpty(), "this replica is the one that is asked, and has no certificate yet")
			in.mount(r)
			Eventually(in.dryRun).WithArguments(ns).Should(ContainSubstring("2 of 2 Agents match"))
		}
	})

	It("hand over at a clean stop, by releasing the Lease", func() {
		holder := func() string {
			return h.kubectl("get", "lease", "agent-classifier", "-n", in.namespace, "-o", "jsonpath={.spec.holderIdentity}")
		}
		before := holder()
		Expect(leader.Stop()).To(Succeed())
		Expect(holder()).NotTo(Equal(before))
		expectTakeover("after-the-stop")
	})

	It("take over after a kill, once the Lease expires", func() {
		spare := in.start()
		standby.Kill()
		h.kubectl("patch", "lease", "agent-classifier", "-n", in.namespace, "--type=merge", "-p", `{"spec": {"leaseDurationSeconds": 3}}`)
		expectTakeover("after-the-kill")
		Eventually(spare.Log).Should(ContainSubstring("Wrote labels"))
	})
})
