package config_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

func TestConfig(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Config")
}

var _ = Describe("The CRDs", func() {
	var crds []*testhub.CRD

	BeforeEach(func() {
		var err error
		crds, err = testhub.OurCRDs()
		Expect(err).NotTo(HaveOccurred())
	})

	It("tell Argo CD never to prune or delete them", func() {
		Expect(crds).To(HaveEach(HaveField("Annotations", HaveKeyWithValue("argocd.argoproj.io/sync-options", "Prune=false,Delete=false"))))
	})

	It("keep every version and field that a release has stored", func() {
		Expect(losses(crds)).To(BeEmpty())
	})

	It("would be caught dropping a version or a field", func() {
		delete(versionOf(crds, "ClusterAgentClassification", "v1beta1").Schema.OpenAPIV3Schema.Properties["spec"].Properties, "priority")
		versionOf(crds, "AgentClassification", "v1beta1").Served = false
		Expect(losses(crds)).To(ContainElements("ClusterAgentClassification spec.priority", "AgentClassification v1beta1"))
	})
})

var _ = It("No overlay of the installation renames a resource, or patches a list by index", func() {
	Expect(fs.WalkDir(os.DirFS("."), ".", func(path string, entry fs.DirEntry, err error) error {
		if strings.HasPrefix(path, "samples") {
			return fs.SkipDir
		}
		if err == nil && strings.HasPrefix(strings.ToLower(entry.Name()), "kustomization") {
			Expect(os.ReadFile(path)).NotTo(MatchRegexp(`namePrefix|nameSuffix|patchesJson6902|\bop"?:`), path)
		}
		return err
	})).To(Succeed())
})

// losses lists the versions and fields of the releases' stored objects that the CRDs would not serve.
func losses(crds []*testhub.CRD) (lost []string) {
	GinkgoHelper()
	fixtures, _ := filepath.Glob(testhub.Path("subsystem/testdata/releases/*.yaml"))
	Expect(fixtures).NotTo(BeEmpty())
	for _, fixture := range fixtures {
		content, err := os.ReadFile(fixture)
		Expect(err).NotTo(HaveOccurred())
		var stored unstructured.UnstructuredList
		Expect(yaml.Unmarshal(content, &stored)).To(Succeed())
		for _, object := range stored.Items {
			for _, loss := range lossesOf(object, crds) {
				lost = append(lost, object.GetKind()+" "+loss)
			}
		}
	}
	return lost
}

func lossesOf(object unstructured.Unstructured, crds []*testhub.CRD) []string {
	GinkgoHelper()
	kind := object.GroupVersionKind()
	version := versionOf(crds, kind.Kind, kind.Version)
	if version == nil || !version.Served {
		return []string{kind.Version}
	}
	var properties apiextensions.JSONSchemaProps
	Expect(apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(version.Schema.OpenAPIV3Schema, &properties, nil)).To(Succeed())
	structure, err := schema.NewStructural(&properties)
	Expect(err).NotTo(HaveOccurred())
	return pruning.PruneWithOptions(object.Object, structure, true, schema.UnknownFieldPathOptions{TrackUnknownFieldPaths: true})
}

func versionOf(crds []*testhub.CRD, kind, name string) *apiextensionsv1.CustomResourceDefinitionVersion {
	for _, crd := range crds {
		i := slices.IndexFunc(crd.Spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return v.Name == name })
		if crd.Spec.Names.Kind == kind && i >= 0 {
			return &crd.Spec.Versions[i]
		}
	}
	return nil
}
