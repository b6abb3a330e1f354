package subsystem

import (
	"context"
	"os"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	conditionsv1 "github.com/openshift/custom-resource-status/conditions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
)

var _ = DescribeTable("Upgrading takes over what a release stored, moves no label, and writes each Agent at most once", func(ctx SpecContext, fixture string) {
	h := sharedHub()
	var stored unstructured.UnstructuredList
	Expect(yaml.Unmarshal(must(os.ReadFile("testdata/releases/"+fixture)), &stored)).To(Succeed())
	var rules []v1beta1.AgentClassification
	for _, object := range stored.Items {
		if object.GetKind() != v1beta1.AgentKind {
			var rule v1beta1.AgentClassification
			Expect(runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &rule)).To(Succeed())
			rules = append(rules, rule)
			// A wrong count, so that the right one shows that the rule has been reconciled.
			Expect(unstructured.SetNestedField(object.Object, int64(99), "status", "matchedCount")).To(Succeed())
		}
		releaseRestore(ctx, h, &object)
	}

	s := newScene(h)
	s.namespace = "stored"
	history := s.record()
	h.run()
	for _, rule := range rules {
		if !conditionsv1.IsStatusConditionTrue(rule.Status.Conditions, v1beta1.ReadyCondition) {
			// What was broken is now held or stopped, for the same reason, and its counts are those of what is in force.
			reason := conditionsv1.FindStatusCondition(rule.Status.Conditions, v1beta1.ReadyCondition).Reason
			Eventually(h.status).WithArguments(rule.Namespace, rule.Name).Should(HaveField("MatchedCount", 0))
			Expect(h.condition(rule.Namespace, rule.Name, v1beta1.ReadyCondition).Reason).To(Equal(reason))
			continue
		}
		Eventually(h.status).WithArguments(rule.Namespace, rule.Name).Should(And(
			HaveField("MatchedCount", rule.Status.MatchedCount),
			HaveField("ErrorCount", rule.Status.ErrorCount),
			HaveField("ShadowedCount", rule.Status.ShadowedCount),
		), rule.Name)
		h.awaitReady(rule.Namespace, rule.Name)
	}
	for name, labels := range history() {
		Expect(labels).To(HaveLen(1), name)
		Expect(len(h.writes().To("agents").Named(name))).To(BeNumerically("<=", 1), name)
	}
	s.patch(s.agent("large"), `{"metadata": {"managedFields": [{}]}}`)

	By("knowing from the record alone which labels the release wrote")
	Expect(h.labels("stored", "large")).To(HaveKey("arch"))
	h.kubectl("delete", "clusteragentclassification", "arch")
	Expect(h.labels("stored", "large")).NotTo(HaveKey("arch"))
},
	Entry("v0.1.0", "v0.1.0.yaml"),
	Entry("v0.1.0, with rules that a trial would hold", "v0.1.0-flawed.yaml"),
)

// releaseRestore stores an object as it was dumped. Its managedFields go last, since each write would add to them.
func releaseRestore(ctx context.Context, h testHub, dumped *unstructured.Unstructured) {
	GinkgoHelper()
	if namespace := dumped.GetNamespace(); namespace != "" {
		Expect(h.CreateNamespace(ctx, namespace)).To(Succeed())
	}
	object := dumped.DeepCopy()
	Expect(h.Client.Create(ctx, object)).To(Succeed())
	object.Object["status"] = dumped.Object["status"]
	Expect(h.Client.Status().Update(ctx, object)).To(Succeed())
	object.SetManagedFields(dumped.GetManagedFields())
	Expect(h.Client.Update(ctx, object)).To(Succeed())
}
