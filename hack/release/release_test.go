package main

import (
	"archive/tar"
	"io"
	"log"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	imagevalidation "github.com/google/go-containerregistry/pkg/v1/validate"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/operator-framework/api/pkg/manifests"
)

func TestRelease(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Release")
}

var _ = Describe("the image", func() {
	It("reaches a registry with each architecture's binary, for a user who is not root", func() {
		server := httptest.NewServer(registry.New(registry.Logger(log.New(GinkgoWriter, "", 0))))
		DeferCleanup(server.Close)
		dir, reference := GinkgoT().TempDir(), server.Listener.Addr().String()+"/agent-classifier:v1"
		args := []string{"image", reference, filepath.Join(dir, "image")}
		for _, arch := range []string{"amd64", "arm64"} {
			binary := filepath.Join(dir, "agent-classifier-linux-"+arch)
			Expect(os.WriteFile(binary, []byte(arch), 0o600)).To(Succeed())
			args = append(args, binary)
		}
		Expect(run(args)).To(Succeed())
		Expect(run([]string{"push", reference, filepath.Join(dir, "image")})).To(Succeed())

		tag, err := name.NewTag(reference)
		Expect(err).NotTo(HaveOccurred())
		for _, arch := range []string{"amd64", "arm64"} {
			image, err := remote.Image(tag, remote.WithPlatform(v1.Platform{OS: "linux", Architecture: arch}))
			Expect(err).NotTo(HaveOccurred())
			Expect(imagevalidation.Image(image)).To(Succeed())
			Expect(image.ConfigFile()).To(And(HaveField("Architecture", arch), HaveField("Config.User", "65532:65532")))
			files := tar.NewReader(mutate.Extract(image))
			Expect(files.Next()).To(And(HaveField("Name", "agent-classifier"), HaveField("Mode", BeEquivalentTo(0o555))))
			Expect(io.ReadAll(files)).To(BeEquivalentTo(arch))
		}
	})

	It("is not pushed without a registry's name", func() {
		Expect(run([]string{"push", "agent-classifier:dev", GinkgoT().TempDir()})).To(MatchError(ContainSubstring("set IMAGE")))
	})
})

var _ = Describe("the bundle", func() {
	var dir string

	BeforeEach(func() {
		dir = GinkgoT().TempDir()
		Expect(run([]string{"bundle", "registry.example.com/agent-classifier:v1", "1.2.3", "../../config/bundle", dir})).To(Succeed())
	})

	It("declares the webhooks and leaves their certificate to OLM", func() {
		bundle, err := manifests.GetBundleFromDir(dir)
		Expect(err).NotTo(HaveOccurred())
		Expect(bundle.CSV.Spec.WebhookDefinitions).To(And(HaveLen(2), HaveEach(HaveField("TargetPort.IntVal", BeEquivalentTo(9443)))))
		for _, webhook := range bundle.CSV.Spec.WebhookDefinitions {
			Expect(len(webhook.GenerateName)).To(BeNumerically("<=", 63))
		}
		strategy := bundle.CSV.Spec.InstallStrategy.StrategySpec
		pod := strategy.DeploymentSpecs[0].Spec.Template.Spec
		Expect(pod.Volumes).To(BeEmpty())
		Expect(pod.Containers).To(ConsistOf(And(
			HaveField("Image", "registry.example.com/agent-classifier:v1"),
			HaveField("Args", And(ContainElement("--webhook-port=9443"), Not(ContainElement(HavePrefix("--webhook-cert-secret"))))),
		)))
		Expect(strategy.Permissions).To(ConsistOf(HaveField("Rules", ContainElement(HaveField("Resources", ContainElement("leases"))))))
		Expect(strategy.ClusterPermissions).To(ContainElement(HaveField("Rules", ContainElement(HaveField("Resources", ContainElement("agents"))))))
		Expect(bundle.V1CRDs).To(ConsistOf(HaveField("Spec.Names.Kind", "ClusterAgentClassification")))
	})

	It("fails validation without its CRD", func() {
		Expect(os.Remove(filepath.Join(dir, "manifests/clusteragentclassifications.agent-install.openshift.io.customresourcedefinition.yaml"))).To(Succeed())
		Expect(validate(dir)).To(MatchError(ContainSubstring("not found in bundle")))
	})
})
