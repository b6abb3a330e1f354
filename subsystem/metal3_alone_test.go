package subsystem

import (
	"net/http"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

var _ = Describe("On a cluster that starts with no kind of host", Ordered, func() {
	var (
		s *scene
		r *replica
	)
	install := func(crds ...*testhub.CRD) {
		GinkgoHelper()
		must(envtest.InstallCRDs(s.Config, envtest.CRDInstallOptions{CRDs: crds}))
	}
	dryRun := func(rule ruleSpec) (string, error) {
		output, err := s.Kubectl(s.ctx, s.manifest(rule), "apply", "--dry-run=server", "-f", "-")
		return output.Stderr, err
	}
	trial := ruleSpec{Name: "trial", Key: "trial", Value: "yes"}.forMetal3()
	BeforeAll(func() {
		crds := testhub.CRDsIn(clusterRuleCRD)
		s = newScene(privateHub(testhub.Options{CRDs: crds, Webhook: true})).ofMetal3()
		r = s.startProbed(s.WebhookFlags()...)
	})

	It("the controller is ready, and a rule for BareMetalHosts says what it lacks", func() {
		Eventually(r.probe).WithArguments("/readyz").Should(Equal(http.StatusOK))
		s.apply(metalCPUs)
		s.expectStatus(metalCPUs, "Applied")
		Expect(s.message(metalCPUs, "Ready")).To(ContainSubstring("no BareMetalHost CRD yet"))
	})

	It("hosts are labelled once their CRD comes, and by their HardwareData once that CRD does", func() {
		install(testhub.Metal3CRDs()[0])
		s.loadMetal(agentSpec{Name: "a", CPUs: 8}, agentSpec{Name: "b"})
		s.expectStatus(metalCPUs, "Applied matched=1")
		install(testhub.Metal3CRDs()[1])
		s.inspect(agentSpec{Name: "b", CPUs: 32})
		s.expectStatus(metalCPUs, "Applied matched=2")
		Expect(s.labels()).To(Equal(labelsByAgent{"a": {"cpus": "8"}, "b": {"cpus": "32"}}))
	})

	It("admission tries a rule on them, and knows Metal3's fields and facts", func() {
		Eventually(dryRun).WithArguments(trial.withQuery(".cpu.count > 16 or .ramMebibytes > 1024")).Should(ContainSubstring("1 of 2 BareMetalHosts match"))
		_, err := dryRun(trial.withQuery(".memory.physicalBytes > 0"))
		Expect(err).To(MatchError(ContainSubstring(".ramMebibytes")))
		Expect(dryRun(trial.withQuery(`$host.tpm == "2.0"`))).To(ContainSubstring("Metal3 never reports"))
		tpm := trial.withQuery(`$host.tpm == "2.0"`)
		s.apply(tpm)
		s.expectStatus(tpm, "Applied UnknownFact")
	})

	It("Agents are labelled once their CRDs come, and no BareMetalHost is written for that", func() {
		s.hub.resetWrites()
		install(must(testhub.OurCRDs())...)
		s.load(agentSpec{Name: "a", CPUs: 32})
		s.apply(bigHosts)
		s.expectStatus(bigHosts, "Applied matched=1")
		Expect(s.writes().To("baremetalhosts")).To(BeEmpty())
	})
})
