package subsystem

import (
	"context"
	"os"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
)

var _ = DescribeTable("Upgrading takes over what a release stored, and writes no Agent", func(ctx SpecContext, fixture string) {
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

	h.run()
	for _, rule := range rules {
		Eventually(h.status).WithArguments(rule.Namespace, rule.Name).Should(And(
			HaveField("MatchedCount", rule.Status.MatchedCount),
			HaveField("ErrorCount", rule.Status.ErrorCount),
			HaveField("ShadowedCount", rule.Status.ShadowedCount),
		), rule.Name)
		h.awaitReady(rule.Namespace, rule.Name)
	}
	Expect(h.writes().To("agents")).To(BeEmpty())

	By("still knowing which labels the release wrote")
	Expect(h.labels("stored", "large")).To(HaveKey("arch"))
	h.kubectl("delete", "clusteragentclassification", "arch")
	Expect(h.labels("stored", "large")).NotTo(HaveKey("arch"))
},
	Entry("v0.1.0", "v0.1.0.yaml"),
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
