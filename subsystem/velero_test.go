package subsystem

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
)

// Velero creates each object anew, so that a rule is at generation 1 whatever its status says.
var _ = DescribeTable("A held rule that is restored with its status keeps its last good spec in force",
	func(goodQueries ...string) {
		big, small := labelSet{"size": "big"}, labelSet{"size": "small"}
		rule := ruleSpec{Name: "big", Value: "big", Cluster: true, Priority: 1, MaxChanged: "0"}
		s := newScene(sharedHub())
		s.load(agentSpec{Name: "a", CPUs: 32}, agentSpec{Name: "b", CPUs: 8})
		s.start()
		for _, query := range goodQueries {
			s.apply(rule.withQuery(query))
			s.expectStatus(rule, "Applied matched=1")
		}
		s.apply(ruleSpec{Name: "small", Value: "small", Cluster: true})
		s.expectLabels(labelsByAgent{"a": big, "b": small})
		s.apply(rule.withQuery("true"))
		s.expectStatus(rule, "TooManyChanges matched=1")
		Eventually(func() map[string]string { return s.stored(rule).GetAnnotations() }).Should(HaveKey(v1beta1.HeldAnnotation))
		s.controller.Kill()

		backup := &unstructured.Unstructured{Object: must(runtime.DefaultUnstructuredConverter.ToUnstructured(s.stored(rule)))}
		backup.SetGroupVersionKind(v1beta1.GroupVersion.WithKind("ClusterAgentClassification"))
		backup.SetUID("")
		backup.SetResourceVersion("")
		s.deleteByForce(rule)
		releaseRestore(s.ctx, s.hub, backup)
		history := s.record()

		s.start()
		s.expectStatus(rule, "TooManyChanges matched=1")
		s.load(agentSpec{Name: "c", CPUs: 32}, agentSpec{Name: "d", CPUs: 8})
		s.expectStatus(rule, "TooManyChanges matched=2")
		s.expectLabels(labelsByAgent{"a": big, "b": small, "c": big, "d": small})
		Expect(history()).To(And(HaveKeyWithValue("a", []labelSet{big}), HaveKeyWithValue("b", []labelSet{small})))

		By("until it is approved")
		s.followAdvice(s.message(rule, "Ready"))
		s.expectStatus(rule, "Applied matched=4")
		s.expectLabels(labelsByAgent{"a": big, "b": big, "c": big, "d": big})
	},
	Entry("which was generation 1 too", ".cpu.count >= 16"),
	Entry("which was a later generation", ".cpu.count >= 16", ".cpu.count >= 20"),
)
