package subsystem

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	conditionsv1 "github.com/openshift/custom-resource-status/conditions/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/retry"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

var _ = Describe("A status that someone else has changed", func() {
	var s *scene
	upstreamHub := func() testHub { return privateHub(testhub.Options{CRDs: testhub.HubCRDs}) }
	start := func(hub testHub, rule ruleSpec) {
		GinkgoHelper()
		s = newScene(hub)
		s.load(agentSpec{Name: "a", CPUs: 32})
		s.apply(rule)
		s.start()
		s.expectStatus(rule, "Applied matched=1")
	}
	change := func(rule ruleSpec, edit func(*v1beta1.AgentClassificationStatus)) {
		GinkgoHelper()
		s.hub.resetWrites()
		Expect(retry.RetryOnConflict(retry.DefaultRetry, func() error {
			object := s.stored(rule)
			edit(object.GetStatus())
			return s.Client.Status().Update(s.ctx, object)
		})).To(Succeed())
	}
	putBack := func(status *v1beta1.AgentClassificationStatus) {
		ready := conditionsv1.FindStatusCondition(status.Conditions, "Ready")
		ready.Status, ready.Reason, status.MatchedCount = corev1.ConditionFalse, "Progressing", 0
	}

	DescribeTable("is mended three times, and then left until the controller's own result changes",
		func(hub func() testHub, rule ruleSpec) {
			start(hub(), rule)
			for range 3 {
				change(rule, putBack)
				s.expectStatus(rule, "Applied matched=1")
			}
			change(rule, putBack)
			s.expectNoWrites()
			s.load(agentSpec{Name: "b", CPUs: 32})
			s.expectStatus(rule, "Applied matched=2")
		},
		Entry("on a namespaced rule", sharedHub, bigHosts),
		Entry("on a cluster rule", sharedHub, bigHosts.clusterWide()),
		Entry("on assisted-service's CRD", upstreamHub, bigHosts),
	)

	It("is mended on our CRD if only a count is wrong", func() {
		start(sharedHub(), bigHosts)
		change(bigHosts, func(status *v1beta1.AgentClassificationStatus) { status.MatchedCount = 7 })
		s.expectStatus(bigHosts, "Applied matched=1")
	})

	It("is mended on assisted-service's CRD only for Ready, which assisted-service does not write", func() {
		start(upstreamHub(), bigHosts)
		change(bigHosts, func(status *v1beta1.AgentClassificationStatus) {
			status.MatchedCount, status.ErrorCount = 7, 2
			conditionsv1.SetStatusCondition(&status.Conditions, conditionsv1.Condition{
				Type: "QueryErrors", Status: corev1.ConditionTrue, Reason: "HasQueryErrors",
			})
		})
		s.expectNoWrites()
		change(bigHosts, putBack)
		Eventually(s.status).WithArguments(bigHosts).Should(HavePrefix("Applied"))
	})
})
