package subsystem

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

// helmRelease is real Helm, at work on one release.
type helmRelease struct {
	h         testHub
	namespace string
}

// run clears the environment, where Helm's own variables could name another cluster.
func (r helmRelease) run(args ...string) (testhub.Output, error) {
	GinkgoHelper()
	helm, err := exec.LookPath(os.Getenv("HELM"))
	Expect(err).NotTo(HaveOccurred(), "use make, or set HELM to Helm's path")
	env := []string{"-i", "HOME=" + r.h.Dir, "KUBECONFIG=" + r.h.Kubeconfig, helm, "--namespace", r.namespace}
	return r.h.Run(context.Background(), "", "env", append(env, args...)...)
}

// deploy installs or upgrades.
func (r helmRelease) deploy(chart string, flags ...string) (testhub.Output, error) {
	GinkgoHelper()
	return r.run(append([]string{"upgrade", "--install", "agent-classifier", chart}, flags...)...)
}

func (r helmRelease) uninstall() {
	GinkgoHelper()
	must(r.run("uninstall", "agent-classifier", "--ignore-not-found"))
}

func (r helmRelease) template(chart string, flags ...string) map[string]*unstructured.Unstructured {
	GinkgoHelper()
	return byKindAndName(must(r.run(append([]string{"template", chart}, flags...)...)).Stdout)
}

func (r helmRelease) isHelm3() bool {
	GinkgoHelper()
	return strings.HasPrefix(must(r.run("version", "--short")).Stdout, "v3.")
}

// kustomize renders folders of config/ in the release's namespace.
func (r helmRelease) kustomize(folders ...string) map[string]*unstructured.Unstructured {
	GinkgoHelper()
	dir := GinkgoT().TempDir()
	Expect(os.CopyFS(dir, os.DirFS(testhub.Path("config")))).To(Succeed())
	overlay := "{namespace: " + r.namespace + ", resources: [" + strings.Join(folders, ", ") + "]}"
	Expect(os.WriteFile(filepath.Join(dir, "kustomization.yaml"), []byte(overlay), 0o600)).To(Succeed())
	return byKindAndName(r.h.kubectl("kustomize", dir))
}

func helmError(output testhub.Output, err error) string {
	GinkgoHelper()
	Expect(err).To(HaveOccurred())
	return output.Stderr
}

func byKindAndName(manifests string) map[string]*unstructured.Unstructured {
	GinkgoHelper()
	objects := map[string]*unstructured.Unstructured{}
	for documents := yaml.NewYAMLToJSONDecoder(strings.NewReader(manifests)); ; {
		object := &unstructured.Unstructured{}
		err := documents.Decode(object)
		if errors.Is(err, io.EOF) {
			return objects
		}
		Expect(err).NotTo(HaveOccurred())
		objects[object.GetKind()+"/"+object.GetName()] = object
	}
}

// buildCharts gives this tree's chart, and that of a later release in which the ClusterRole and every CRD have changed.
func buildCharts(ctx context.Context) (current, next string) {
	GinkgoHelper()
	dir := GinkgoT().TempDir()
	tool, config := filepath.Join(dir, "release"), filepath.Join(dir, "config")
	run := func(name string, args ...string) {
		GinkgoHelper()
		command := exec.CommandContext(ctx, name, args...)
		command.Env = append(os.Environ(), "CGO_ENABLED=0")
		output, err := command.CombinedOutput()
		Expect(err).NotTo(HaveOccurred(), "%s", output)
	}
	current, next = filepath.Join(dir, "current"), filepath.Join(dir, "next")
	run("go", "build", "-C", testhub.Path("hack/release"), "-buildvcs=false", "-o", tool)
	run(tool, "chart", "agent-classifier:dev", "1.0.0", testhub.Path("config"), current)

	Expect(os.CopyFS(config, os.DirFS(testhub.Path("config")))).To(Succeed())
	edit := func(file, old, replacement string) {
		GinkgoHelper()
		Expect(os.WriteFile(file, []byte(strings.Replace(string(must(os.ReadFile(file))), old, replacement, 1)), 0o600)).To(Succeed())
	}
	edit(filepath.Join(config, "rbac/role.yaml"), "  - namespaces\n", "  - namespaces\n  - nodes\n")
	for _, crd := range must(filepath.Glob(filepath.Join(config, "crd/bases/*.yaml"))) {
		edit(crd, "openAPIV3Schema:\n", "openAPIV3Schema:\n        title: next\n")
	}
	run(tool, "chart", "agent-classifier:next", "1.1.0", config, next)
	return current, next
}
