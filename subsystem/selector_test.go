package subsystem

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// outsideLabs selects what has no label "lab", and so would select a Namespace whose labels are not known yet.
var outsideLabs = &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{
	{Key: "lab", Operator: metav1.LabelSelectorOpDoesNotExist},
}}

var _ = Describe("A cluster-wide rule", func() {
	var s *scene
	BeforeEach(func() {
		s = newScene(sharedHub())
		s.load(agentSpec{Name: "a", CPUs: 32})
	})
	big := labelSet{"size": "big"}

	It("follows a namespace in and out of scope", func() {
		rule := ruleSpec{Name: "big", Value: "big", Cluster: true, Namespaces: outsideLabs}
		s.elsewhere().load(agentSpec{Name: "b", CPUs: 32})
		s.apply(rule)
		s.start()
		s.expectStatus(rule, "Applied matched=2")
		s.labelNamespace(`{"lab": "true"}`)
		s.expectLabels(labelsByAgent{"a": {}, "b": big})
		s.expectStatus(rule, "Applied matched=1")
		s.labelNamespace(`{"lab": null}`)
		s.expectLabels(labelsByAgent{"a": big, "b": big})
		Expect(s.writes().To("agents")).To(HaveLen(4))
	})

	It("follows an Agent in and out of scope, and an edit of its selector", func() {
		rule := ruleSpec{Name: "big", Value: "big", Cluster: true, Agents: selectorFor("pool", "blue")}
		s.apply(rule)
		s.start()
		s.expectStatus(rule, "Applied")
		s.kubectl("", "label", "agent/a", "pool=blue")
		s.expectLabels(labelsByAgent{"a": big})
		s.kubectl("", "label", "agent/a", "pool=green", "--overwrite")
		s.expectLabels(labelsByAgent{"a": {}})
		rule.Agents = selectorFor("pool", "green")
		s.apply(rule)
		s.expectLabels(labelsByAgent{"a": big})
	})

	It("decides nothing for an Agent whose Namespace it has not seen yet", func() {
		rule := ruleSpec{Name: "big", Value: "big", Cluster: true, Namespaces: outsideLabs}
		s.apply(rule)
		lag := newLaggingProxy(s)
		s.start(lag.flag)
		s.expectStatus(rule, "Applied matched=1")
		s.hub.resetWrites()

		release := lag.holdOnly(watchesOf("namespaces"))
		s.elsewhere().load(agentSpec{Name: "b", CPUs: 32})
		s.expectNoWrites()
		release()
		s.expectLabels(labelsByAgent{"a": big, "b": big})
	})

	It("changes tiers and computed values with no label in between", func() {
		small := smallHosts
		large := ruleSpec{Name: "large", Value: "large", Cluster: true, Priority: 20, Query: ".cpu.count >= 64"}
		cpus := ruleSpec{Name: "cpus", Key: "cpus", Cluster: true, Query: ".cpu.count > 1", ValueQuery: ".cpu.count"}
		s.apply(small, large, cpus)
		history := s.record()
		s.start()
		s.expectStatus(small, "Applied matched=1")
		s.setInventory(agentSpec{Name: "a", CPUs: 64})
		s.expectStatus(small, "Applied shadowed=1")
		large.Priority = -2
		s.apply(large)
		s.expectStatus(large, "Applied shadowed=1")
		s.setInventory(agentSpec{Name: "a", CPUs: 1})
		s.expectStatus(cpus, "Applied")
		Expect(history()["a"]).To(Equal([]labelSet{
			{}, {"size": "small", "cpus": "32"}, {"size": "large", "cpus": "64"}, {"size": "small", "cpus": "64"}, {"size": "small"},
		}))
	})
})
