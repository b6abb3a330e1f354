package subsystem

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

var _ = Describe("A dry run", func() {
	It("takes no rule for stopped because another with the same query is", func() {
		// The rule runs away on hosts with one CPU, and matches the others.
		runaway := bigHosts.withQuery(".cpu.count > 1 or (.cpu.count | until(. < 0; . + 1)) < 0")
		s := newScene(privateHub(testhub.Options{Webhook: true}))
		other := s.elsewhere()
		s.load(agentSpec{Name: "a", CPUs: 32})
		s.apply(runaway)
		other.apply(runaway)
		s.hub.serveAdmission()
		s.expectStatus(runaway, "Applied matched=1")

		// It agrees with the rule above it, so only an error label from that one would shadow it.
		fallback := ruleSpec{Name: "fallback", Value: "big", Cluster: true, Priority: -1, Namespaces: selectorFor(corev1.LabelMetadataName, s.namespace)}
		dryRun := func() string {
			return must(s.Kubectl(s.ctx, s.manifest(fallback), "create", "--dry-run=server", "-f", "-")).Stderr
		}
		before := dryRun()
		Expect(before).To(ContainSubstring("1 of 1 Agents match"))
		other.load(numberedAgents(5, 1)...)
		Eventually(other.status).WithArguments(runaway).Should(HavePrefix("QueryTooExpensive"))
		Expect(dryRun()).To(Equal(before))
	})
})
