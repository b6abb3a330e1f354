package subsystem

import (
	"context"
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	conditionsv1 "github.com/openshift/custom-resource-status/conditions/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/synthetic"
	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

// testHub is a hub whose methods fail the spec in place of returning errors. Wherever a rule is named, an empty namespace
// means a ClusterAgentClassification.
type testHub struct{ *testhub.Hub }

// run starts `agent-classifier run` under the shipped role, until the spec ends. Leader election is off unless a flag
// turns it on. A data race in its log fails the spec, and a failed spec shows the log.
func (h testHub) run(flags ...string) *testhub.Process {
	GinkgoHelper()
	controller := must(h.Launch(context.Background(), binary, append([]string{"run", "--leader-elect=false"}, flags...)...))
	DeferCleanup(func() {
		_ = controller.Stop() // a spec may have killed it; those that care how it ends stop it themselves
		log := controller.Log()
		GinkgoWriter.Printf("The controller's log:\n%s", log)
		Expect(log).NotTo(ContainSubstring("DATA RACE"))
		Expect(log).NotTo(leak())
	})
	return controller
}

// leak matches a text with one of the secrets that synthetic hosts have.
func leak() OmegaMatcher {
	return Or(ContainSubstring(synthetic.APIKey), ContainSubstring(synthetic.BMCAddress), ContainSubstring(synthetic.BMCSecret))
}

// dropLeases removes those of other specs' killed leaders.
func (h testHub) dropLeases() {
	GinkgoHelper()
	h.kubectl("delete", "leases", "-A", "--field-selector=metadata.name=agent-classifier")
}

// namespace creates a namespace with a fresh name.
func (h testHub) namespace() string {
	GinkgoHelper()
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "spec-"}}
	Expect(h.Client.Create(context.Background(), namespace)).To(Succeed())
	return namespace.Name
}

// kubectl returns the standard output of a kubectl command that must succeed.
func (h testHub) kubectl(args ...string) string {
	GinkgoHelper()
	return must(h.Kubectl(context.Background(), "", args...)).Stdout
}

// apply creates or changes objects with one `kubectl apply`.
func (h testHub) apply(objects ...*unstructured.Unstructured) {
	GinkgoHelper()
	must(h.Kubectl(context.Background(), testhub.Manifest(objects...), "apply", "-f", "-"))
}

// load creates Agents, with their status.
func (h testHub) load(agents ...*unstructured.Unstructured) {
	GinkgoHelper()
	Expect(h.Load(context.Background(), agents...)).To(Succeed())
}

// loadFleet creates the full-size Agents of some hosts.
func (h testHub) loadFleet(namespace string, fleet []synthetic.Host) {
	GinkgoHelper()
	agents := make([]*unstructured.Unstructured, len(fleet))
	for i, host := range fleet {
		agents[i] = host.Agent(namespace)
	}
	h.load(agents...)
}

// newRule returns a rule to apply.
func newRule(namespace, name, key, value, query string) *unstructured.Unstructured {
	return synthetic.Rule{Name: name, Key: key, Value: value, Query: query}.Object(namespace)
}

// labels returns an Agent's classification labels, by labelKey. To poll: Eventually(h.labels).WithArguments(ns, name).
func (h testHub) labels(namespace, name string) map[string]string {
	GinkgoHelper()
	key := client.ObjectKey{Namespace: namespace, Name: name}
	agent := testhub.AgentMetadata(key)
	Expect(h.Client.Get(context.Background(), key, agent)).To(Succeed())
	return testhub.Classification(agent)
}

// rule returns a stored rule.
func (h testHub) rule(namespace, name string) *unstructured.Unstructured {
	GinkgoHelper()
	rule := newRule(namespace, name, "", "", "")
	Expect(h.Client.Get(context.Background(), client.ObjectKeyFromObject(rule), rule)).To(Succeed())
	return rule
}

// status returns a rule's status.
func (h testHub) status(namespace, name string) v1beta1.AgentClassificationStatus {
	GinkgoHelper()
	var rule v1beta1.AgentClassification
	Expect(runtime.DefaultUnstructuredConverter.FromUnstructured(h.rule(namespace, name).Object, &rule)).To(Succeed())
	return rule.Status
}

// condition returns one of a rule's conditions, or the zero value if it has none of that type.
func (h testHub) condition(namespace, name string, kind conditionsv1.ConditionType) conditionsv1.Condition {
	GinkgoHelper()
	conditions := h.status(namespace, name).Conditions
	if found := conditionsv1.FindStatusCondition(conditions, kind); found != nil {
		return *found
	}
	return conditionsv1.Condition{}
}

// awaitReady waits until the current generation of each rule is Ready. It needs our CRDs, which keep observedGeneration.
func (h testHub) awaitReady(namespace string, names ...string) {
	GinkgoHelper()
	for _, name := range names {
		generation := h.rule(namespace, name).GetGeneration()
		Eventually(h.status).WithArguments(namespace, name).Should(And(
			HaveField("ObservedGeneration", generation),
			HaveField("Conditions", ContainElement(And(
				HaveField("Type", v1beta1.ReadyCondition), HaveField("Status", corev1.ConditionTrue)))),
		), "rule %s", name)
	}
}

// writes returns the write requests that controllers have sent since the spec began, or since resetWrites.
func (h testHub) writes() testhub.Writes {
	GinkgoHelper()
	return must(h.Writes())
}

func (h testHub) resetWrites() {
	GinkgoHelper()
	Expect(h.ResetWrites()).To(Succeed())
}

// wipe removes every rule and Agent, finalizers or not. No controller may be running.
func (h testHub) wipe(ctx context.Context) error {
	release := client.RawPatch(types.MergePatchType, []byte(`{"metadata":{"finalizers":null}}`))
	for _, kind := range []string{"ClusterAgentClassification", "AgentClassification", "Agent"} {
		var list metav1.PartialObjectMetadataList
		list.SetGroupVersionKind(v1beta1.GroupVersion.WithKind(kind + "List"))
		if err := h.Client.List(ctx, &list); err != nil && !meta.IsNoMatchError(err) {
			return err
		}
		err := testhub.Parallel(ctx, len(list.Items), func(ctx context.Context, i int) error {
			object := &list.Items[i]
			object.SetGroupVersionKind(v1beta1.GroupVersion.WithKind(kind))
			if err := h.Client.Delete(ctx, object); err != nil || len(object.Finalizers) == 0 {
				return client.IgnoreNotFound(err)
			}
			return h.Client.Patch(ctx, object, release)
		})
		if err != nil {
			return fmt.Errorf("removing every %s: %w", kind, err)
		}
	}
	return nil
}
