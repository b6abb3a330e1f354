package subsystem

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

// scene is one spec's use of a hub, seen from one namespace: a controller that it starts and kills, and a user's actions.
type scene struct {
	*testhub.Hub

	hub        testHub
	ctx        context.Context
	namespace  string
	controller *testhub.Process
	// kind is that of the hosts whose labels the scene looks at.
	kind schema.GroupVersionKind
}

func newScene(hub testHub) *scene {
	GinkgoHelper()
	return &scene{Hub: hub.Hub, hub: hub, ctx: context.Background(), namespace: hub.namespace(), kind: v1beta1.GroupVersion.WithKind("Agent")}
}

// elsewhere gives a view of the same hub from a new namespace.
func (s *scene) elsewhere() *scene { return newScene(s.hub) }

func (s *scene) start(flags ...string) { s.controller = s.hub.run(flags...) }

// restart kills the controller, and counts writes afresh for the next.
func (s *scene) restart() {
	GinkgoHelper()
	s.controller.Kill()
	s.hub.resetWrites()
	s.start()
}

func (s *scene) load(agents ...agentSpec) {
	GinkgoHelper()
	objects := make([]*unstructured.Unstructured, len(agents))
	for i, agent := range agents {
		objects[i] = agent.object(s.namespace)
	}
	Expect(s.Load(s.ctx, objects...)).To(Succeed())
}

func (s *scene) setInventory(agent agentSpec) {
	GinkgoHelper()
	Expect(s.SetStatus(s.ctx, agent.object(s.namespace))).To(Succeed())
}

// apply creates rules, or edits them to be as given.
func (s *scene) apply(rules ...ruleSpec) {
	GinkgoHelper()
	for _, rule := range rules {
		object := rule.object(s.namespace)
		patch := client.RawPatch(types.ApplyPatchType, []byte(s.manifest(rule)))
		Expect(s.Client.Patch(s.ctx, object, patch, client.FieldOwner("user"), client.ForceOwnership)).To(Succeed())
	}
}

func (s *scene) manifest(rules ...ruleSpec) string {
	GinkgoHelper()
	var documents []byte
	for _, rule := range rules {
		document, err := json.Marshal(rule.object(s.namespace))
		Expect(err).NotTo(HaveOccurred())
		documents = slices.Concat(documents, document)
	}
	return string(documents)
}

// delete deletes rules, and waits until they are gone.
func (s *scene) delete(rules ...ruleSpec) {
	GinkgoHelper()
	s.beginDeleting(rules...)
	for _, rule := range rules {
		s.expectStatus(rule, "gone")
	}
}

func (s *scene) beginDeleting(rules ...ruleSpec) {
	GinkgoHelper()
	for _, rule := range rules {
		Expect(s.Client.Delete(s.ctx, rule.object(s.namespace))).To(Succeed())
	}
}

func (s *scene) deleteByForce(rule ruleSpec) {
	GinkgoHelper()
	s.beginDeleting(rule)
	release := client.RawPatch(types.MergePatchType, []byte(`{"metadata": {"finalizers": null}}`))
	Expect(client.IgnoreNotFound(s.Client.Patch(s.ctx, rule.object(s.namespace), release))).To(Succeed())
}

func (s *scene) patch(object client.Object, format string, args ...any) {
	GinkgoHelper()
	Expect(s.Client.Patch(s.ctx, object, client.RawPatch(types.MergePatchType, fmt.Appendf(nil, format, args...)))).To(Succeed())
}

func (s *scene) patchStatus(object client.Object, status string) {
	GinkgoHelper()
	patch := client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"status": %s}`, status))
	Expect(s.Client.Status().Patch(s.ctx, object, patch)).To(Succeed())
}

func (s *scene) agent(name string) client.Object {
	return testhub.Metadata(s.kind, client.ObjectKey{Namespace: s.namespace, Name: name})
}

func (s *scene) setSizeLabel(agent client.Object, value string) {
	GinkgoHelper()
	s.patch(agent, `{"metadata": {"labels": {%q: %q}}}`, testhub.LabelPrefix+"size", value)
}

func (s *scene) wipeLabels(agent string) {
	GinkgoHelper()
	s.patch(s.agent(agent), `{"metadata": {"labels": null}}`)
}

func (s *scene) labelNamespace(labels string) {
	GinkgoHelper()
	s.patch(s.namespaceObject(), `{"metadata": {"labels": %s}}`, labels)
}

func (s *scene) namespaceObject() *corev1.Namespace {
	return &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: s.namespace}}
}

// kubectl runs a command that has to succeed, in the scene's namespace.
func (s *scene) kubectl(stdin string, args ...string) string {
	GinkgoHelper()
	output, err := s.Kubectl(s.ctx, stdin, append(args, "--namespace", s.namespace)...)
	Expect(err).NotTo(HaveOccurred())
	return output.Stdout
}

// createMany creates the rules prefix-0 and up, each with its name as its key unless shape gives it another.
func (s *scene) createMany(count int, prefix string, shape func(i int, rule *ruleSpec)) []ruleSpec {
	GinkgoHelper()
	rules := make([]ruleSpec, count)
	for i := range rules {
		name := fmt.Sprint(prefix, "-", i)
		rules[i] = ruleSpec{Name: name, Key: name, Value: "yes"}
		shape(i, &rules[i])
	}
	s.inParallel(count, func(ctx context.Context, i int) error { return s.Client.Create(ctx, rules[i].object(s.namespace)) })
	return rules
}

func (s *scene) inParallel(count int, do func(ctx context.Context, i int) error) {
	GinkgoHelper()
	Expect(testhub.Parallel(s.ctx, count, do)).To(Succeed())
}

func (s *scene) expectStatuses(rules []ruleSpec, want string) {
	GinkgoHelper()
	for _, rule := range rules {
		s.expectStatus(rule, want)
	}
}
