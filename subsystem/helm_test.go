package subsystem

import (
	"context"
	"maps"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/agent-classifier/agent-classifier/internal/synthetic"
	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

var _ = Describe("The Helm chart", Ordered, ContinueOnFailure, func() {
	const (
		agents, rules   = "agents.agent-install.openshift.io", "agentclassifications.agent-install.openshift.io"
		clusterRules    = "clusteragentclassifications.agent-install.openshift.io"
		hub, standalone = "--set=crds=hub", "--set=crds=standalone"
	)
	var h testHub
	var helm helmRelease
	var chart, next string

	BeforeAll(func(ctx SpecContext) {
		h = privateHub(testhub.Options{CRDs: noCRDs})
		helm = helmRelease{h, "fleet-tools"}
		chart, next = buildCharts(ctx)
	})

	Context("with no cluster", func() {
		It("passes the strict lint", func() {
			must(helm.run("lint", "--strict", chart))
			must(helm.run("lint", "--strict", chart, standalone, "--set=monitoring.enabled=true,certificate.secret=theirs"))
		})

		DescribeTable("renders what kustomize does, but for the Namespace and its own annotations on CRDs", func(values string, folders ...string) {
			rendered, expected := helm.template(chart, "--set="+values), helm.kustomize(folders...)
			delete(expected, "Namespace/"+helm.namespace)
			Expect(slices.Sorted(maps.Keys(rendered))).To(Equal(slices.Sorted(maps.Keys(expected))))
			for name, object := range rendered {
				if object.GetKind() == "CustomResourceDefinition" {
					Expect(object.GetAnnotations()).To(HaveKeyWithValue("helm.sh/resource-policy", "keep"))
					unstructured.RemoveNestedField(object.Object, "metadata", "annotations", "helm.sh/resource-policy")
					unstructured.RemoveNestedField(object.Object, "metadata", "annotations", "agent-install.openshift.io/release-crds")
				}
				Expect(object).To(BeComparableTo(expected[name]), name)
			}
		},
			Entry("by default", "", "default", "crd/hub"),
			Entry("for Metal3", "crds=metal3", "default", "crd/hub"),
			Entry("standalone, with the stand-in's guard", "crds=standalone", "standalone"),
			Entry("with someone else's certificate", "certificate.secret=agent-classifier-webhook-cert", "external-certs", "crd/hub"),
			Entry("with monitoring, braces and all", "monitoring.enabled=true", "default", "crd/hub", "monitoring"),
		)

		It("puts each value in its place, as text", func() {
			rendered := helm.template(chart, "--namespace=123", "--set=monitoring.enabled=true,monitoring.labels.release=metrics",
				"--set=image=example.com/a:v7,imagePullSecrets[0].name=pull,resources.limits.memory=1Gi,resources.requests.cpu=null",
				"--set=nodeSelector.role=infra,tolerations[0].key=infra,certificate.secret=theirs",
				`--set-json=affinity={"nodeAffinity": {}},certificate.webhookAnnotations={"ca": "{{ x }}: y"}`)
			deployment := rendered["Deployment/agent-classifier"]
			Expect(deployment.GetNamespace()).To(Equal("123"))
			Expect(testhub.Manifest(deployment)).To(And(
				ContainSubstring(`"image":"example.com/a:v7"`), ContainSubstring(`"imagePullSecrets":[{"name":"pull"}]`),
				ContainSubstring(`"resources":{"limits":{"memory":"1Gi"},"requests":{"memory":`), ContainSubstring(`"secretName":"theirs"`),
				ContainSubstring(`"nodeSelector":{"role":"infra"}`), ContainSubstring(`"tolerations":[{"key":"infra"}]`),
				ContainSubstring(`"affinity":{"nodeAffinity":{}}`),
			))
			Expect(rendered["ValidatingWebhookConfiguration/agent-classifier"].GetAnnotations()).To(HaveKeyWithValue("ca", "{{ x }}: y"))
			Expect(rendered["ServiceMonitor/agent-classifier"].GetLabels()).To(HaveKeyWithValue("release", "metrics"))
			Expect(rendered["ConfigMap/agent-classifier-dashboard"].GetLabels()).To(HaveKey("grafana_dashboard"))
		})

		DescribeTable("refuses", func(cause string, flags ...string) {
			Expect(helmError(helm.run(append([]string{"template", chart}, flags...)...))).To(ContainSubstring(cause))
		},
			Entry("a misspelt value", "imgae", "--set=imgae=a"),
			Entry("a misspelt field", "limts", "--set=resources.limts.memory=1Gi"),
			Entry("an unknown set of CRDs", "metal3", "--set=crds=metal"),
			Entry("two writers of the CA", "needs certificate.secret", "--set=certificate.webhookAnnotations.a=b"),
			Entry("standalone where InfraEnvs are served", "set crds=hub", standalone, "--api-versions=agent-install.openshift.io/v1beta1/InfraEnv"),
		)
	})

	Context("on a cluster", func() {
		get := func(path string, object ...string) string {
			GinkgoHelper()
			return h.kubectl(append([]string{"get", "-n", helm.namespace, "-o", "jsonpath=" + path}, object...)...)
		}
		titles := func(crds ...string) string {
			GinkgoHelper()
			return get("{..openAPIV3Schema.title}", append([]string{"crd"}, crds...)...)
		}
		// putTheirs plays assisted-service, which installs its CRD with the given kubectl command.
		putTheirs := func(crd string, command ...string) {
			GinkgoHelper()
			names := map[string]string{agents: "{kind: Agent, plural: agents}", rules: "{kind: AgentClassification, plural: agentclassifications}"}
			must(h.Kubectl(context.Background(), `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: `+crd+`}
spec:
  group: agent-install.openshift.io
  scope: Namespaced
  names: `+names[crd]+`
  versions: [{name: v1beta1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, title: theirs}}}]
`, append(command, "-f", "-")...))
		}

		BeforeEach(func() {
			helm.namespace = h.namespace()
			DeferCleanup(func() {
				helm.uninstall()
				h.kubectl("delete", "crd", "--all", "--timeout=1m")
			})
		})

		It("installs, upgrades, uninstalls and installs again, and loses nothing", func(ctx SpecContext) {
			notes := must(helm.deploy(chart, standalone)).Stdout
			h.kubectl("wait", "--for=condition=Established", "crd", "--all")
			ns := h.namespace()
			Eventually(h.Load).WithArguments(ctx, synthetic.TinyAgent(ns, "host", `{"cpu":{"count":64}}`)).Should(Succeed())
			h.apply(newRule(ns, "large", "size", "large", "true"))
			in := installed(h, helm.namespace)
			replica := in.start()
			h.awaitReady(ns, "large")
			in.mount(replica)
			caBundles := func() []string {
				return strings.Fields(get("{..caBundle}", "validatingwebhookconfiguration/agent-classifier"))
			}
			Eventually(caBundles).Should(HaveLen(2))
			Expect(replica.Stop()).To(Succeed()) // or it would repair what an upgrade broke
			Expect(replica.Log()).NotTo(ContainSubstring("forbidden"))

			By("upgrading")
			certificate, authorities := get("{.data}", "secret/agent-classifier-webhook-cert"), caBundles()
			must(helm.deploy(next, standalone))
			Expect(titles()).To(Equal("next next next"))
			Expect(get("{..resources}", "clusterrole/agent-classifier")).To(ContainSubstring("nodes"))
			Expect(get("{..image}", "deployment/agent-classifier")).To(Equal("agent-classifier:next"))
			Expect(get("{.data}", "secret/agent-classifier-webhook-cert")).To(Equal(certificate))
			Expect(caBundles()).To(Equal(authorities))

			By("uninstalling")
			helm.uninstall()
			Expect(get("{.items}", "deployments,services,secrets,validatingwebhookconfigurations")).To(Equal("[]"))
			Expect(titles()).To(Equal("next next next"))
			Expect(h.labels(ns, "host")).To(HaveKeyWithValue("size", "large"))
			Expect(h.rule(ns, "large").GetDeletionTimestamp()).To(BeNil())

			By("installing again")
			must(helm.deploy(next, standalone))
			Expect(get("{..image}", "deployment/agent-classifier")).To(Equal("agent-classifier:next"))

			By("removing the rest as the notes say")
			helm.uninstall()
			Expect(notes).To(ContainSubstring("agent-classifier prune --labels\n  kubectl delete crd " + rules + " " + agents + " " + clusterRules))
			must(h.Run(ctx, "yes\n", binary, "prune", "--labels"))
			Expect(h.labels(ns, "host")).NotTo(HaveKey("size"))
			h.kubectl("delete", "crd", "--timeout=1m", rules, agents, clusterRules)
		})

		It("leaves a hub's CRDs alone, and refuses standalone there", func() {
			putTheirs(rules, "create")
			Expect(helmError(helm.deploy(chart, standalone, "--take-ownership"))).To(ContainSubstring("set crds=hub"))
			putTheirs(agents, "create")
			must(helm.deploy(chart))
			must(helm.deploy(next))
			helm.uninstall()
			Expect(titles(agents, rules, clusterRules)).To(Equal("theirs theirs next"))
		})

		DescribeTable("lets go of a stand-in that the real CRD has replaced", func(losesAnnotations bool, command ...string) {
			must(helm.deploy(chart, standalone))
			putTheirs(agents, command...)
			Expect(helmError(helm.deploy(next, standalone))).To(ContainSubstring("set crds=hub"))
			if losesAnnotations {
				Expect(helmError(helm.deploy(next, hub))).To(ContainSubstring("kubectl annotate crd " + agents + " helm.sh/resource-policy=keep"))
				h.kubectl("annotate", "crd", agents, "helm.sh/resource-policy=keep")
			}
			must(helm.deploy(next, hub))
			Expect(titles(agents, rules, clusterRules)).To(Equal("theirs next"))
			Expect(get("{..deletionTimestamp}", "crd")).To(BeEmpty())
		},
			Entry("by an apply", false, "apply", "--server-side", "--force-conflicts"),
			Entry("by an update", true, "replace"),
		)

		DescribeTable("takes over from kubectl, and upgrades after that", func(apply ...string) {
			objects := slices.Collect(maps.Values(helm.kustomize("standalone")))
			must(h.Kubectl(context.Background(), testhub.Manifest(objects...), append(apply, "-f", "-")...))
			flags := []string{standalone, "--set=image=example.com/a:v7", "--take-ownership"}
			if !helm.isHelm3() {
				flags = append(flags, "--server-side=false")
			}
			must(helm.deploy(chart, flags...))
			Expect(get("{..image}", "deployment/agent-classifier")).To(Equal("example.com/a:v7"))
			must(helm.deploy(next, standalone))
			Expect(titles()).To(Equal("next next next"))
		},
			Entry("on the server side", "apply", "--server-side"),
			Entry("on the client side, which drops the stand-in's guard", "apply"),
		)
	})
})
