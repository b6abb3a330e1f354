package subsystem

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

// report sets the annotation in which assisted-service has all that a host has reported.
func (s *scene) report(agent, inventory string) {
	GinkgoHelper()
	s.patch(s.agent(agent), `{"metadata": {"annotations": {"agent.agent-install.openshift.io/inventory": %q}}}`, inventory)
}

func reportOf(cpus int) string {
	return fmt.Sprintf(`{"hostname": "h", "cpu": {"count": %d}, "tpm_version": "2.0"}`, cpus)
}

var _ = Describe("$host", func() {
	var (
		s     *scene
		big   = ruleSpec{Name: "big", Value: "big", Cluster: true, Priority: 1, Query: "$host.cpu.count >= 16"}
		small = ruleSpec{Name: "small", Value: "small", Cluster: true}
		tpm   = ruleSpec{Name: "tpm", Key: "tpm", Cluster: true, ValueQuery: "$host.tpm"}
		raw   = ruleSpec{Name: "raw", Key: "raw", Cluster: true, ValueQuery: ".cpu.count as $host | $host"}
	)
	BeforeEach(func() {
		s = newScene(sharedHub())
		s.load(agentSpec{Name: "a", CPUs: 4}, agentSpec{Name: "old", CPUs: 32}, agentSpec{Name: "restored"})
		s.report("a", reportOf(32))
		s.report("restored", reportOf(32))
	})

	It("comes from the annotation, or else from the status, and is worked out only once a rule reads it", func() {
		s.apply(raw)
		s.start()
		s.expectStatus(raw, "Applied matched=2")
		Expect(s.controller.Log()).NotTo(ContainSubstring("Reading the hub again"))
		history := s.record()
		s.apply(big, small, tpm)
		s.expectStatus(big, "Applied matched=2")
		Expect(history()).To(Equal(map[string][]labelSet{
			"a": {{"raw": "4"}, {"raw": "4", "size": "big", "tpm": "2.0"}}, "old": {{"raw": "32"}, {"raw": "32", "size": "big"}}, "restored": {{}},
		}))
		Expect(s.controller.Log()).To(ContainSubstring("is the first rule that reads $host"))

		s.expectStatus(tpm, "Applied matched=1")
		s.expectStatus(small, "Applied shadowed=2")
		s.expectQuietRestart()
		Expect(s.controller.Log()).NotTo(ContainSubstring("Reading the hub again"))
	})

	It("is there for the trial of the first spec that reads it", func() {
		s.apply(small)
		s.start()
		s.expectStatus(small, "Applied matched=2")
		guarded := big
		guarded.MaxChanged = "0"
		s.apply(guarded)
		s.expectStatus(guarded, "TooManyChanges")
	})

	It("holds a selector that would move the label of a host that waits", func() {
		guarded := big
		guarded.MaxChanged = "0"
		s.apply(guarded, small)
		s.start()
		s.expectStatus(guarded, "Applied matched=2")
		s.report("a", "")
		s.kubectl("", "label", "agent/old", "kept=yes")
		s.expectStatus(guarded, "Applied matched=1")
		guarded.Agents = selectorFor("kept", "yes")
		s.apply(guarded)
		s.expectStatus(guarded, "TooManyChanges matched=1")
	})

	DescribeTable("moves no label while it is not known, and holds up neither Ready nor a deletion", func(annotation string) {
		s.apply(big, small, tpm, raw)
		s.start()
		s.expectStatus(big, "Applied matched=2")
		history := s.record()
		s.report("a", annotation)
		s.expectStatus(big, "Applied matched=1")
		Expect(s.clusterStatus(big).WaitingCount).To(Equal(1))
		Expect(s.message(big, "Ready")).To(ContainSubstring("stays as it is on 1 Agent"))
		s.restart()
		s.setInventory(agentSpec{Name: "a", CPUs: 8})
		s.expectStatus(big, "Applied matched=1")
		Eventually(s.labels).Should(HaveKeyWithValue("a", HaveKeyWithValue("raw", "8")))
		Expect(s.hub.cli("", "explain", "-n", s.namespace, "a", "big").Stdout).To(ContainSubstring("waits for its $host"))
		s.delete(tpm)
		s.report("a", reportOf(32))
		s.expectStatus(big, "Applied matched=2")
		Expect(s.clusterStatus(big).WaitingCount).To(BeZero())
		Expect(history()["a"]).To(Equal([]labelSet{
			{"raw": "4", "size": "big", "tpm": "2.0"}, {"raw": "8", "size": "big", "tpm": "2.0"}, {"raw": "8", "size": "big"},
		}))
	},
		Entry("after a bind", ""),
		Entry("when the annotation is cut short", reportOf(2)[:30]),
	)

	It("gives an Event for new hardware, but none for a new name or for an edit that the host has waited through", func() {
		name := ruleSpec{Name: "name", Key: "name", Cluster: true, ValueQuery: "$host.hostname"}
		s.apply(big, name)
		s.start()
		s.expectStatus(name, "Applied matched=1")
		s.patch(s.agent("a"), `{"spec": {"hostname": "renamed"}}`)
		Eventually(s.labels).Should(HaveKeyWithValue("a", labelSet{"name": "renamed", "size": "big"}))

		for _, step := range []struct {
			cpus int
			want labelSet
		}{
			{32, labelSet{"name": "renamed"}},
			{64, labelSet{"name": "renamed", "size": "big"}},
		} {
			s.report("a", "")
			s.apply(big.withQuery("$host.cpu.count >= 64"))
			Eventually(s.clusterStatus).WithArguments(big).Should(HaveField("WaitingCount", 1))
			s.expectStatus(big, "Applied")
			s.report("a", reportOf(step.cpus))
			Eventually(s.labels).Should(HaveKeyWithValue("a", step.want))
		}
		Eventually(s.events).WithArguments(s.agent("a")).Should(ConsistOf(HaveSuffix("changed size from no label to big")))
	})

	It("is refused in an AgentClassification, which gives the error label as assisted-service does if it is stored anyway", func() {
		namespaced := big
		namespaced.Cluster = false
		s.apply(tpm, namespaced)
		s.start()
		s.expectStatus(namespaced, "InvalidQuery errors=2 HasQueryErrors")
		Expect(s.message(namespaced, "Ready")).To(ContainSubstring("assisted-service has no $host"))
		Expect(s.hub.cliFailure(s.manifest(namespaced), "check", "-f", "-")).To(ContainSubstring("assisted-service has no $host"))
	})

	It("is what eval prints, and what preview goes by", func() {
		Expect(s.hub.cli("", "eval", "$host", "a", "-n", s.namespace).Stdout).To(And(ContainSubstring(`"count": 32`), ContainSubstring(`"tpm": "2.0"`)))
		predicted := s.hub.cliPreview([]*unstructured.Unstructured{newRule("", "big", "size", "big", big.Query)}, "-A")
		Expect(predicted[s.namespace+"/a"]).To(Equal(labelSet{testhub.LabelPrefix + "size": "big"}))
		s.report("a", "")
		Expect(s.hub.cliFailure("", "eval", "$host", "a", "-n", s.namespace)).To(ContainSubstring("waits for its $host"))
	})
})

var _ = It("The webhook tries the first rule that reads $host on described hosts", func() {
	h := privateHub(testhub.Options{Webhook: true})
	h.serveAdmission()
	h.admissionFleet()
	Eventually(h.dryRun).WithArguments(newRule("", "big", "size", "big", "$host.cpu.count >= 16")).Should(ContainSubstring("2 of 3 Agents match"))
	Expect(h.submit(newRule("default", "big", "size", "big", "$host.cpu.count >= 16"))).Error().To(MatchError(ContainSubstring("has no $host")))
})
