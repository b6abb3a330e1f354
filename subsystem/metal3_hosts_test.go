package subsystem

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/agent-classifier/agent-classifier/internal/synthetic"
)

func metal3HostSpecs(s *scene) {
	cpus := func(n string) labelSet { return labelSet{"cpus": n} }
	// begin leaves the host labelled by its HardwareData, which its older status contradicts.
	begin := func() {
		GinkgoHelper()
		s.loadMetal(agentSpec{Name: "a", CPUs: 8})
		s.inspect(agentSpec{Name: "a", CPUs: 32})
		history := s.record()
		s.apply(metalCPUs)
		s.start()
		s.expectStatus(metalCPUs, "Applied matched=1")
		Expect(history()["a"]).To(Equal([]labelSet{{}, cpus("32")}))
	}
	removeData := func() { Expect(s.Client.Delete(s.ctx, s.hardwareData("a"))).To(Succeed()) }

	It("is not judged by the HardwareData of an earlier host of its name", func() {
		begin()
		Expect(s.Client.Delete(s.ctx, s.agent("a"))).To(Succeed())
		history := s.record()
		s.loadMetal(agentSpec{Name: "a"})
		s.catchUp()
		s.patchStatus(s.agent("a"), `{"hardware": {"cpu": {"count": 4}}}`)
		s.expectLabels(labelsByAgent{"a": cpus("4")})
		Expect(history()["a"]).To(Equal([]labelSet{{}, cpus("4")}))
	})

	It("keeps its labels while it is inspected again, and gets an Event and a record of what that has changed", func() {
		begin()
		history := s.record()
		reinspect := func(found int) {
			GinkgoHelper()
			s.setState("a", "inspecting")
			removeData()
			s.expectStatus(metalCPUs, "Applied")
			s.inspect(agentSpec{Name: "a", CPUs: found})
			s.expectStatus(metalCPUs, "Applied matched=1")
			s.setState("a", "available")
		}
		s.hub.resetWrites()
		reinspect(32)
		Expect(s.writes().To("baremetalhosts")).To(BeEmpty())
		reinspect(16)
		Expect(history()["a"]).To(Equal([]labelSet{cpus("32"), cpus("16")}))
		Expect(s.storedHost("a").GetAnnotations()[hostRecord]).To(HaveSuffix(";hardware:cpus=32"))
		Eventually(s.events).WithArguments(s.agent("a")).Should(ConsistOf("Warning HardwareChanged: A new inventory changed cpus from 32 to 16"))
	})

	It("keeps its labels through a clusterctl move, and they still go with their rule", func() {
		begin()
		source, moved := s.storedHost("a"), &unstructured.Unstructured{}
		moved.SetGroupVersionKind(bareMetalHost)
		moved.SetNamespace(s.namespace)
		moved.SetName("a")
		moved.SetLabels(source.GetLabels())
		moved.SetAnnotations(source.GetAnnotations())
		Expect(s.Client.Delete(s.ctx, source)).To(Succeed())
		removeData()
		s.delete(metalCPUs)
		s.catchUp() // The other cluster has never known the rule.
		s.hub.resetWrites()

		By("bringing the host, then the rule, a status without hardware, and the HardwareData")
		s.hub.load(moved)
		history := s.record()
		s.catchUp()
		s.apply(metalCPUs)
		s.expectStatus(metalCPUs, "Applied")
		s.setState("a", "provisioned")
		s.inspect(agentSpec{Name: "a", CPUs: 32})
		s.expectStatus(metalCPUs, "Applied matched=1")
		Expect(s.writes().To("baremetalhosts")).To(BeEmpty())
		s.delete(metalCPUs)
		Expect(history()["a"]).To(Equal([]labelSet{cpus("32"), {}}))
	})

	It("that is refused holds up no other, and neither its rule nor prune repeats its BMC address", func() {
		s.loadMetal(agentSpec{Name: "stuck", CPUs: 32}, agentSpec{Name: "free", CPUs: 32})
		refusal := fmt.Sprintf("bad BMC: ilo://%[1]s/1, [%[1]s], %[1]s:623", synthetic.BMCAddress)
		allow := s.refuseSaying("stuck", refusal)
		s.apply(bigMetal)
		s.start()
		s.expectStatus(bigMetal, "WriteFailed matched=1")
		Expect(s.message(bigMetal, "Ready")).To(And(MatchRegexp("bad BMC.* .*stuck"), Not(ContainSubstring(synthetic.BMCAddress))))
		Expect(s.labels()).To(Equal(labelsByAgent{"free": {"size": "big"}, "stuck": {}}))
		allow()
		s.expectStatus(bigMetal, "Applied matched=2")

		s.controller.Kill()
		s.refuseSaying("stuck", refusal)
		_, err := s.Run(s.ctx, "", binary, "prune", "--labels", "--yes")
		Expect(err).To(MatchError(And(MatchRegexp("stuck.*bad BMC"), Not(ContainSubstring(synthetic.BMCAddress)))))
		Expect(s.labels()).To(Equal(labelsByAgent{"free": {}, "stuck": {"size": "big"}}))
	})
}
