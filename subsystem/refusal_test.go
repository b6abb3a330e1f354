package subsystem

import (
	"fmt"
	"sync"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// refuseUpdates has the API server refuse the controller's writes to one host, until allow is called.
func (s *scene) refuseUpdates(agent string) (allow func()) {
	GinkgoHelper()
	return s.refuseSaying(agent, "the host is frozen")
}

func (s *scene) refuseSaying(agent, message string) (allow func()) {
	GinkgoHelper()
	policy := fmt.Sprintf(`
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: %[1]s}
spec:
  matchConstraints:
    resourceRules:
    - {apiGroups: ["*"], apiVersions: ["*"], resources: [agents, baremetalhosts], resourceNames: [%[2]s], operations: [UPDATE]}
  validations:
  - {expression: "request.namespace != '%[1]s'", message: %[3]q}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: %[1]s}
spec: {policyName: %[1]s, validationActions: [Deny]}
`, s.namespace, agent, message)
	s.kubectl(policy, "apply", "-f", "-")
	allow = sync.OnceFunc(func() { s.kubectl(policy, "delete", "-f", "-") })
	DeferCleanup(allow)
	trial := client.RawPatch(types.MergePatchType, []byte(`{"metadata": {"labels": {"trial": "true"}}}`))
	Eventually(func() error { return s.Client.Patch(s.ctx, s.agent(agent), trial, client.DryRunAll) }).
		Should(MatchError(ContainSubstring(message)))
	return allow
}

var _ = Describe("An Agent that cannot be written", func() {
	var s *scene
	BeforeEach(func() {
		s = newScene(sharedHub())
		s.load(agentSpec{Name: "stuck", CPUs: 32})
	})

	It("holds up no other, keeps its rule from being ready, and is labelled once it can be", func() {
		s.load(agentSpec{Name: "free", CPUs: 32})
		allow := s.refuseUpdates("stuck")
		unaffected := ruleSpec{Name: "none", Key: "rack", Query: "false"}
		s.apply(bigHosts, unaffected)
		s.start()
		s.expectStatus(bigHosts, "WriteFailed matched=1")
		s.expectStatus(unaffected, "Applied")
		Expect(s.message(bigHosts, "Ready")).To(MatchRegexp("the host is frozen.* stuck"))
		Expect(s.labels()).To(Equal(labelsByAgent{"free": {"size": "big"}, "stuck": {}}))

		allow()
		s.expectStatus(bigHosts, "Applied matched=2")
		Eventually(s.events).WithArguments(bigHosts.object(s.namespace)).Should(HaveExactElements(
			HavePrefix("Warning WriteFailed: "), HavePrefix("Normal Applied: ")))
	})

	DescribeTable("holds the finalizer of the rule whose label it carries, also across a restart",
		func(resolve func(allow func())) {
			s.apply(bigHosts)
			s.start()
			s.expectStatus(bigHosts, "Applied matched=1")
			allow := s.refuseUpdates("stuck")
			s.beginDeleting(bigHosts)
			s.expectStatus(bigHosts, "WriteFailed")
			s.restart()
			s.catchUp()
			Expect(s.message(bigHosts, "Ready")).To(MatchRegexp("being deleted.*the host is frozen.* stuck"))

			resolve(allow)
			s.expectStatus(bigHosts, "gone")
			Expect(s.labels()).NotTo(ContainElement(HaveKey("size")))
		},
		Entry("until it can be", func(allow func()) { allow() }),
		Entry("until it is deleted", func(func()) { Expect(s.Client.Delete(s.ctx, s.agent("stuck"))).To(Succeed()) }),
	)

	DescribeTable("because its Namespace was removed by force holds up no rule, and is labelled when that is back",
		func(rule ruleSpec) {
			namespace := s.namespaceObject()
			Expect(s.Client.Delete(s.ctx, namespace)).To(Succeed())
			Expect(s.Client.SubResource("finalize").Update(s.ctx, s.namespaceObject())).To(Succeed())
			Expect(client.IgnoreNotFound(s.Client.Delete(s.ctx, namespace))).To(Succeed())
			restore := func() { Expect(s.CreateNamespace(s.ctx, s.namespace)).To(Succeed()) }
			DeferCleanup(restore)
			s.apply(rule)
			s.start()
			s.expectStatus(rule, "Applied")

			restore()
			s.expectLabels(labelsByAgent{"stuck": {"size": "big"}})
			s.expectStatus(rule, "Applied matched=1")
		},
		Entry("with no selector", bigHosts.clusterWide()),
		Entry("with a namespaceSelector", ruleSpec{Name: "big", Value: "big", Cluster: true, Namespaces: outsideLabs}),
	)
})
