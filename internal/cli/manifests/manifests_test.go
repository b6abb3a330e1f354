package manifests_test

import (
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/agent-classifier/agent-classifier/internal/cli/manifests"
)

func TestManifests(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Manifests")
}

var digest = "@sha256:" + strings.Repeat("a1", 32)

var _ = DescribeTable("Render holds", func(crds, image string, definitions, deployments int) {
	text, err := manifests.Render(crds, image)
	Expect(err).NotTo(HaveOccurred())
	Expect(strings.Count(string(text), "\nkind: CustomResourceDefinition\n")).To(Equal(definitions))
	Expect(strings.Count(string(text), "\nkind: Deployment\n")).To(Equal(deployments))
},
	Entry("no CRD by default", "", "", 0, 1),
	Entry("one CRD for a hub", "hub", "", 1, 0),
	Entry("all CRDs for a standalone cluster", "standalone", "", 3, 0),
	Entry("the controller too, once an image is named", "hub", "mine:v1", 1, 1),
)

var _ = DescribeTable("Render sets the image", func(image, want string) {
	Expect(manifests.Render("", image)).To(ContainSubstring(" image: " + want + "\n"))
},
	Entry("with a tag", "example.com/a/b:v1.2", "example.com/a/b:v1.2"),
	Entry("with a port and no tag", "example.com:5000/b", "example.com:5000/b:latest"),
	Entry("with a digest", "example.com/b"+digest, "example.com/b"+digest),
	Entry("with a tag and a digest", "b:1"+digest, "b:1"+digest),
	Entry("whose name YAML would take for a number", "1e3:0x10", "1e3:0x10"),
)

var _ = DescribeTable("Render refuses", func(crds, image, cause string) {
	Expect(manifests.Render(crds, image)).Error().To(MatchError(ContainSubstring(cause)))
},
	Entry("an unknown set", "bases", "", "choose hub, metal3 or standalone"),
	Entry("an image with a line break", "", "a:1\nkind: Pod", "is not an image"),
	Entry("an image with a scheme", "", "https://example.com/a", "is not an image"),
	Entry("an empty tag", "", "a:", "is not an image"),
)
