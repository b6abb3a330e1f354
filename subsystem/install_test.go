package subsystem

import (
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/cert"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/agent-classifier/agent-classifier/internal/synthetic"
	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

var _ = Describe("Installing the controller", func() {
	var h testHub
	var ns string

	BeforeEach(func() {
		h = sharedHub()
		ns = h.namespace()
		h.load(synthetic.TinyAgent(ns, "host", `{"cpu":{"count":64}}`))
		h.apply(newRule(ns, "large", "size", "large", ".cpu.count >= 32"))
	})

	expectLabelling := func() {
		GinkgoHelper()
		Eventually(h.labels).WithArguments(ns, "host").Should(HaveKeyWithValue("size", "large"))
	}
	expectAdmission := func(in *installation) {
		GinkgoHelper()
		Eventually(in.dryRun).WithArguments(ns).Should(ContainSubstring("1 of 1 Agent"))
	}

	It("gives a pod that meets the restricted level under any user ID, and whose parts agree", func(ctx SpecContext) {
		in := install(h, "config/default", "agent-classifier")
		createAs := func(user *int64) error {
			pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: in.namespace, Name: "replica"}, Spec: *in.pod.DeepCopy()}
			pod.Spec.SecurityContext.RunAsUser = user
			return h.Client.Create(ctx, pod, client.DryRunAll)
		}
		Expect(in.pod.SecurityContext.RunAsUser).To(BeNil())
		Expect(createAs(nil)).To(Succeed())
		Expect(createAs(new(int64(1000650000)))).To(Succeed())
		Expect(createAs(new(int64(0)))).To(MatchError(ContainSubstring(`violates PodSecurity "restricted`)))

		container, ports := in.pod.Containers[0], map[string]int32{}
		for _, port := range container.Ports {
			ports[port.Name] = port.ContainerPort
		}
		var webhook, metrics corev1.Service
		in.get("agent-classifier-webhook", &webhook)
		in.get("agent-classifier-metrics", &metrics)
		Expect(container.SecurityContext.ReadOnlyRootFilesystem).To(HaveValue(BeTrue()))
		Expect(container.Args).To(ContainElements(
			fmt.Sprint("--health-probe-bind-address=:", ports[container.ReadinessProbe.HTTPGet.Port.StrVal]),
			fmt.Sprint("--metrics-bind-address=:", ports[metrics.Spec.Ports[0].TargetPort.StrVal]),
			fmt.Sprint("--webhook-port=", webhook.Spec.Ports[0].TargetPort.IntVal),
			"--webhook-cert-dir="+container.VolumeMounts[0].MountPath,
		))
	})

	It("adds to the roles view, edit and admin", func(ctx SpecContext) {
		install(h, "config/default", "agent-classifier")
		verbsOf := func(name string) (verbs []string) {
			var role rbacv1.ClusterRole
			var parts rbacv1.ClusterRoleList
			Expect(h.Client.Get(ctx, client.ObjectKey{Name: name}, &role)).To(Succeed())
			Expect(h.Client.List(ctx, &parts, client.MatchingLabels(role.AggregationRule.ClusterRoleSelectors[0].MatchLabels))).To(Succeed())
			for _, part := range parts.Items {
				for _, rule := range part.Rules {
					if rule.Resources[0] == "agentclassifications" {
						verbs = append(verbs, rule.Verbs...)
					}
				}
			}
			return verbs
		}
		Expect(verbsOf("view")).To(ConsistOf("get", "list", "watch"))
		Expect(verbsOf("edit")).To(ContainElements("list", "create", "patch", "delete"))
		Expect(verbsOf("admin")).To(ConsistOf(verbsOf("edit")))
	})

	It("lines up webhook, certificate and permissions under a downstream overlay", func() {
		in := install(h, "config/testdata/downstream", "fleet-tools")
		Expect(in.pod.Containers[0].Image).To(Equal("registry.example.com/fleet/agent-classifier:v7"))
		Expect(in.pod.Containers[0].Resources.Limits.Memory().String()).To(Equal("1Gi"))
		r := in.start()

		By("labelling before a certificate is mounted")
		expectLabelling()

		By("answering admission once it is")
		in.route(r)
		in.mount(r)
		expectAdmission(in)

		By("replacing a certificate that is lost, and serving the new one with no restart")
		h.kubectl("patch", "secret", "agent-classifier-webhook-cert", "-n", in.namespace, "-p", `{"data":null}`)
		Eventually(in.dryRun).WithArguments(ns).Should(BeEmpty())
		in.mount(r)
		expectAdmission(in)

		Expect(r.Stop()).To(Succeed())
		Expect(r.Log()).NotTo(ContainSubstring("forbidden"))
	})

	It("labels when the certificate's Secret is missing, and fills it when it comes", func() {
		in := install(h, "config/default", "agent-classifier")
		h.kubectl("delete", "secret", "agent-classifier-webhook-cert", "-n", in.namespace)
		r := in.start()
		Eventually(r.Log).Should(ContainSubstring("labelling goes on"))
		expectLabelling()

		h.kubectl("create", "secret", "generic", "agent-classifier-webhook-cert", "-n", in.namespace)
		in.route(r)
		in.mount(r)
		expectAdmission(in)
	})

	It("labels, and stops cleanly, when it may not read the certificate's Secret", func() {
		in := install(h, "config/default", "agent-classifier")
		h.kubectl("delete", "rolebinding", "agent-classifier-cert-rotation", "-n", in.namespace)
		r := in.start()
		Eventually(r.Log).Should(ContainSubstring("secrets is forbidden"))
		expectLabelling()
		Expect(r.Stop()).To(Succeed())
	})

	It("serves a certificate that someone else puts in the folder", func() {
		in := install(h, "config/external-certs", "agent-classifier")
		r := in.start()
		expectLabelling()

		chain, key, err := cert.GenerateSelfSignedCertKey("agent-classifier-webhook.agent-classifier.svc", nil, nil)
		Expect(err).NotTo(HaveOccurred())
		Expect(os.WriteFile(filepath.Join(r.certDir, "tls.crt"), chain, 0o600)).To(Succeed())
		Expect(os.WriteFile(filepath.Join(r.certDir, "tls.key"), key, 0o600)).To(Succeed())
		h.kubectl("patch", "validatingwebhookconfiguration", "agent-classifier", "--type=json", "-p",
			`[{"op":"add","path":"/webhooks/0/clientConfig/caBundle","value":"`+base64.StdEncoding.EncodeToString(chain)+`"}]`)
		in.route(r)
		expectAdmission(in)
		Expect(r.Log()).NotTo(ContainSubstring("cert-rotation"))
	})
})

var _ = DescribeTable("The manifests command prints, outside the checkout, what kustomize gives",
	func(ctx SpecContext, folder string, flags ...string) {
		h := sharedHub()
		command := h.Command(ctx, binary, append([]string{"manifests"}, flags...)...)
		command.Dir = GinkgoT().TempDir()
		Expect(string(must(command.Output()))).To(Equal(h.kubectl("kustomize", testhub.Path(folder))))
	},
	Entry("for the controller", "config/default"),
	Entry("for a hub's CRDs", "config/crd/hub", "--crds=hub"),
	Entry("for all CRDs", "config/crd/standalone", "--crds=standalone"),
	Entry("for both", "config/standalone", "--crds=standalone", "--image=agent-classifier:dev"),
)
