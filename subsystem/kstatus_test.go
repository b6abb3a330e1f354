package subsystem

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"
)

var _ = DescribeTable("To kstatus, as Flux uses it, a new rule is in progress until it is applied",
	func(rule ruleSpec) {
		s := newScene(sharedHub())
		s.load(agentSpec{Name: "a", CPUs: 32})
		s.apply(rule)
		verdict := func() kstatus.Status {
			return must(kstatus.Compute(s.hub.rule(rule.object(s.namespace).GetNamespace(), rule.Name))).Status
		}
		Expect(verdict()).To(Equal(kstatus.InProgressStatus))
		s.start()
		Eventually(verdict).Should(Equal(kstatus.CurrentStatus))
		Expect(s.status(rule)).To(Equal("Applied matched=1"))
	},
	Entry("if it is namespaced", bigHosts),
	Entry("if it is cluster-wide", bigHosts.clusterWide()),
)
