package subsystem

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/agent-classifier/agent-classifier/internal/synthetic"
	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

var _ = Describe("Installing the CRDs", Ordered, func() {
	const agentCRD = "agents.agent-install.openshift.io"
	const realAgentCRD = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: ` + agentCRD + `}
spec:
  group: agent-install.openshift.io
  scope: Namespaced
  names: {kind: Agent, plural: agents}
  versions:
  - {name: v1beta1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, description: The real one.}}}
`
	standalone, bases := testhub.Path("config/crd/standalone"), testhub.Path("config/crd/bases")
	var h testHub

	BeforeAll(func() {
		h = privateHub(testhub.Options{CRDs: noCRDs})
	})
	AfterEach(func() { h.kubectl("delete", "crd", "--all") })

	It("never replaces a real Agent CRD with the stand-in", func(ctx SpecContext) {
		must(h.Kubectl(ctx, realAgentCRD, "apply", "-f", "-"))
		for _, attempt := range [][]string{
			{"apply", "-k", standalone},
			{"apply", "-f", bases},
			{"apply", "--server-side", "--force-conflicts", "-k", standalone},
			{"replace", "-f", bases},
		} {
			_, err := h.Kubectl(ctx, "", attempt...)
			Expect(err).To(MatchError(ContainSubstring("field is immutable")), "kubectl %v", attempt)
			Expect(h.kubectl("get", "crd", agentCRD, "-o", "jsonpath={.spec.versions[0].schema.openAPIV3Schema.description}")).To(Equal("The real one."))
		}
	})

	It("repeats a client-side apply that leaves out the stand-in", func() {
		h.kubectl("apply", "-f", bases)
		Expect(h.kubectl("apply", "-k", standalone, "-l", "!agent-install.openshift.io/stand-in")).To(ContainSubstring("clusteragentclassifications"))
	})

	It("repeats a server-side apply, and keeps rules, Agents and labels when the controller is deleted", func() {
		pipe := func(flags []string, kubectl ...string) {
			GinkgoHelper()
			manifests := must(h.Run(context.Background(), "", binary, append([]string{"manifests"}, flags...)...))
			must(h.Kubectl(context.Background(), manifests.Stdout, append(kubectl, "-f", "-")...))
		}
		for range 2 {
			pipe([]string{"--crds=standalone", "--image=registry.example.com/agent-classifier:v1"}, "apply", "--server-side")
		}
		h.kubectl("wait", "--for=condition=Established", "crd", "--all")
		ns := h.namespace()
		Eventually(h.Load).WithArguments(context.Background(), synthetic.TinyAgent(ns, "host", `{"cpu":{"count":64}}`)).Should(Succeed())
		h.apply(newRule(ns, "large", "size", "large", "true"))
		controller := h.run()
		h.awaitReady(ns, "large")

		Expect(controller.Stop()).To(Succeed())
		pipe(nil, "delete", "--wait=false")
		Expect(h.labels(ns, "host")).To(HaveKeyWithValue("size", "large"))
		Expect(h.rule(ns, "large").GetDeletionTimestamp()).To(BeNil())

		By("pruning, so that the deletion of the CRDs does not hang")
		must(h.Run(context.Background(), "", binary, "prune", "--yes"))
	})
})
