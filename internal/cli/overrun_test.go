package cli

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = DescribeTable("preview finds the one host on which a rule overruns", func(ctx SpecContext, rule string) {
	var agents objects
	for i := range 30 {
		agents = append(agents, freeAgent(fmt.Sprint("h", i), i, ""))
	}
	rule += ", spec: {labelKey: k, labelValue: v, query: '.cpu.count != 7 or last(repeat(true))'}}"
	stdout, _, err := onDump(ctx, "preview -f FILE", agents, objects{rule})
	Expect(err).NotTo(HaveOccurred())
	Expect(stdout).To(MatchRegexp(`refuse (lab/)?r\n QueryTooExpensive`))
},
	Entry("for a namespaced rule", "{RULE, metadata: {namespace: lab, name: r}"),
	Entry("for a cluster rule", "{CLUSTERRULE, metadata: {name: r}"),
)
