package subsystem

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/yaml"

	"github.com/agent-classifier/agent-classifier/internal/synthetic"
	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

var _ = Describe("The recipes", Ordered, ContinueOnFailure, func() {
	var (
		h         testHub
		ns        string
		samples   = testhub.Path("config/samples")
		fleet     = synthetic.Fleet(4, 63)
		odd       map[string]oddHost
		predicted cliLabels
	)

	BeforeAll(func() {
		h = sharedHub()
		ns = h.namespace()
		h.loadFleet(ns, fleet)
		Expect(yaml.UnmarshalStrict(must(os.ReadFile("testdata/odd-hosts.yaml")), &odd)).To(Succeed())
		for name, host := range odd {
			h.load(host.agent(ns, name))
		}
		predicted = h.cliPreview(nil, "-f", samples, "-n", ns)
		h.run()
		h.kubectl("apply", "-n", ns, "-k", samples)
		h.kubectl("wait", "-n", ns, "--for=condition=Ready", "--timeout=2m", "--all", "agentclassifications,clusteragentclassifications")
	})

	It("give each host of a varied fleet the labels that its true hardware calls for", func() {
		seen := map[string]bool{}
		for _, host := range fleet {
			want := host.RecipeLabels()
			Expect(h.labels(ns, host.Name)).To(Equal(want), host.Hostname)
			for key, value := range want {
				seen[key+"="+value] = true
			}
		}
		Expect(slices.Collect(maps.Keys(seen))).To(ContainElements(
			"size=large", "accelerator=amd", "disks=mixed", "role=storage", "san=true", "secure-boot=true", "tpm=1.2", "site=ams"))
	})

	It("see through an odd inventory, and claim nothing that it does not say", func() {
		Expect(odd).NotTo(BeEmpty())
		for name, host := range odd {
			Expect(labels.Set(h.labels(ns, name)).String()).To(Equal(host.Labels.String()), name)
		}
	})

	It("give what preview foretold", func(ctx SpecContext) {
		Expect(h.cliActual(ctx)).To(Equal(predicted))
	})

	It("draw no error, warning or conflict from the controller", func() {
		raised := h.kubectl("get", "-n", ns, "-k", samples, "-o", `jsonpath={.items[*].status.conditions[?(@.status=="True")].type}`)
		Expect(raised).To(MatchRegexp(`^Ready( Ready)+$`))
	})

	It("pass a strict check", func(ctx SpecContext) {
		must(h.Run(ctx, "", binary, "check", "--strict", "-f", samples))
	})

	It("are all in the kustomization", func() {
		applied := h.kubectl("get", "-n", ns, "-k", samples, "-o", "name")
		args := []string{"get", "-n", ns, "-o", "name"}
		for _, file := range must(filepath.Glob(filepath.Join(samples, "*.yaml"))) {
			if filepath.Base(file) != "kustomization.yaml" {
				args = append(args, "-f", file)
			}
		}
		Expect(strings.Fields(h.kubectl(args...))).To(ConsistOf(strings.Fields(applied)))
	})

	It("move no label when a bind blanks the annotation", func(ctx SpecContext) {
		before := h.cliActual(ctx)
		h.kubectl("annotate", "agents", "-n", ns, "--all", "--overwrite", synthetic.InventoryAnnotation+"=")
		// It comes after those changes on the same watch, so its label shows that they have been seen.
		h.load(synthetic.TinyAgent(ns, "latecomer", `{"cpu":{"count":8}}`))
		before[ns+"/latecomer"] = map[string]string{testhub.LabelPrefix + "tier": "bronze"}
		Eventually(h.labels).WithArguments(ns, "latecomer").Should(HaveKey("tier"))
		Consistently(ctx, h.cliActual).Should(Equal(before))
	})
})

// An oddHost is an entry of testdata/odd-hosts.yaml.
type oddHost struct {
	Hostname  string // in the spec
	Inventory json.RawMessage
	Labels    labels.Set
}

func (o oddHost) agent(namespace, name string) *unstructured.Unstructured {
	agent := synthetic.TinyAgent(namespace, name, string(o.Inventory))
	if o.Hostname != "" {
		Expect(unstructured.SetNestedField(agent.Object, o.Hostname, "spec", "hostname")).To(Succeed())
	}
	return agent
}
