package cli

import (
	"fmt"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("The gate", func() {
	agents := objects{freeAgent("a", 64, "labels: {$P/size: large, rack: r1}"), freeAgent("b", 128, isLarge), freeAgent("c", 32, "")}
	with := func(more ...string) objects { return slices.Concat(agents, more) }
	lab := func(metadata string) string {
		return "{apiVersion: v1, kind: Namespace, metadata: {name: lab, " + metadata + "}}"
	}
	local := func(value, query string) string {
		return fmt.Sprintf("{RULE, metadata: {namespace: lab, name: r}, spec: {labelKey: k, labelValue: %s, query: '%s'}}", value, query)
	}
	const inProd, prod, oneRack = "namespaceSelector: {matchLabels: {env: prod}}", "labels: {env: prod}", "agentSelector: {matchLabels: {rack: r1}}"
	large, largeInProd := largeRule(64, ""), largeRule(64, inProd)
	pool := prodPool("p", "replicas: 2", wantsLarge)

	DescribeTable("fails, though preview alone does not, on", func(ctx SpecContext, allowed int, dump, applied objects, reason string) {
		stdout, _, err := onDump(ctx, fmt.Sprint("preview -f FILE --max-changed ", allowed), dump, applied)
		Expect(err).To(HaveOccurred())
		Expect(stdout).To(And(HavePrefix("Failed. "), ContainSubstring(reason)))
		stdout, _, err = onDump(ctx, "preview -f FILE", dump, applied)
		Expect(stdout, err).To(ContainSubstring(reason))
	},
		Entry("a narrower agentSelector", 0, with(large), objects{largeRule(64, oneRack)}, "b -size=large"),
		Entry("the same, where the dump has no rules", 0, agents, objects{largeRule(64, oneRack)}, "b -size=large"),
		Entry("a narrower namespaceSelector", 0, with(large, lab("")), objects{largeInProd}, "2 lost"),
		Entry("a Namespace's new value", 0, with(largeInProd, lab(prod)), objects{lab("labels: {env: test}")}, "2 lost"),
		Entry("the same, where the dump has no Namespaces", 0, with(largeInProd), objects{lab("labels: {env: test}")}, "2 lost"),
		Entry("a label that a Namespace's manifest drops", 0, with(largeInProd, lab(prod)), objects{lab("")}, "2 lost"),

		Entry("an immutable field", 9, with(large, local("v", "false")), objects{local("w", "false")}, "Immutable: spec.labelValue"),
		Entry("a namespaced rule that would be refused", 9, with(large), objects{local("v", ".cpu.cuont > 1")}, "refuse lab/r\n UnknownField"),
		Entry("a cluster rule that would be", 9, with(large), objects{largeRule(64, "agentSelector: {matchLabels: {'a b': c}}")}, "refuse large"),
		Entry("a rule that would be held", 9, with(large), objects{largeRule(128, "maxChanged: 0")}, "large would be held\n TooManyChanges"),

		Entry("a rule that starves a pool", 9, with(large, prodCluster, pool), objects{largeRule(128, "")}, "clusters/p would be 1 host short"),
		Entry("a pool that grows shorter", 9, with(large, prodCluster, prodPool("p", "replicas: 3", wantsLarge)),
			objects{prodPool("p", "replicas: 4", wantsLarge)}, "2 hosts short, from 1 now"),
		Entry("a new pool that needs another's hosts", 9, with(large, prodCluster, pool),
			objects{prodPool("q", "replicas: 1", wantsLarge)}, "the NodePools together would be 1 host short"),
		Entry("a pool's new selector that its hosts fail", 9,
			with(large, prodCluster, prodPool("p", "replicas: 1", "{}"), freeAgent("x", 2, "labels: {agentMachineRef: p-1}")),
			objects{prodPool("p", "replicas: 1", "{matchLabels: {rack: r9}}")}, "clusters/p would be 1 host short"),
	)

	DescribeTable("passes", func(ctx SpecContext, dump, applied objects) {
		stdout, _, err := onDump(ctx, "preview -f FILE --max-changed 0", dump, applied)
		Expect(stdout, err).To(HavePrefix("Passed. No label would change"))
	},
		Entry("a pool that is short already", with(large, prodCluster, prodPool("p", "replicas: 9", wantsLarge)), objects{largeRule(60, "")}),
		Entry("a stored rule that admission would not see again", with(large, local("v", ".cpu.cuont > 1")), objects{local("v", ".cpu.cuont > 1")}),
		Entry("a Namespace's manifest without a label that none has set",
			with(largeInProd, lab(prod+", annotations: {kubectl.kubernetes.io/last-applied-configuration: '{}'}")), objects{lab("")}),
	)

	It("fails on an edit of a pool whose hosts -n leaves out, or that is only a patch", func(ctx SpecContext) {
		const narrow = "preview -f FILE --max-changed 0 -n clusters"
		dump := with(large, prodCluster, pool)
		_, _, err := onDump(ctx, narrow, dump, objects{prodPool("p", "replicas: 500", wantsLarge)})
		Expect(err).To(MatchError("the NodePool clusters/p changes, and cannot be checked"))
		stdout, _, err := onDump(ctx, narrow, dump, objects{pool})
		Expect(stdout, err).To(HavePrefix("Passed."))

		patch := "{apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {namespace: clusters, name: p}, spec: {replicas: 500}}"
		_, _, err = onDump(ctx, "preview -f FILE --max-changed 0", dump, objects{large, patch})
		Expect(err).To(MatchError(ContainSubstring("NodePool p: spec.platform.type is missing")))

		_, _, err = onDump(ctx, "preview -f FILE --max-changed 0", dump, objects{large, strings.Replace(patch, "NodePool", "Nodepool", 1)})
		Expect(err).To(MatchError(ContainSubstring(`there is no kind "Nodepool" in hypershift.openshift.io: write NodePool`)))
	})

	const (
		nodePoolSpec = "{apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {name: p}, spec: {release: {}, %s}}"
		templateSpec = `{apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: Metal3MachineTemplate, metadata: {name: p},
			spec: {nodeReuse: true, template: {spec: {image: {}, %s}}}}`
	)
	DescribeTable("takes no slip in a pool for one that wants any host, or none", func(ctx SpecContext, manifest, fields, slip string) {
		_, _, err := execute(ctx, "preview -f FILE --agents testdata/agents.yaml", fmt.Sprintf(manifest, fields))
		Expect(err).To(MatchError(ContainSubstring(slip + `": check its spelling and its indentation`)))
	},
		Entry("in its selector's name", nodePoolSpec, "platform: {type: Agent, agent: {agentLabelSelctor: {}}}", "agentLabelSelctor"),
		Entry("inside its selector", nodePoolSpec, "platform: {type: Agent, agent: {agentLabelSelector: {matchLables: {a: b}}}}", "matchLables"),
		Entry("of indentation", nodePoolSpec, "platform: {type: Agent, agent: {agentLabelSelector: null, matchLabels: {a: b}}}", "agent.matchLabels"),
		Entry("of case", nodePoolSpec, "platform: {type: Agent}, autoscaling: {min: 2}", "autoscaling"),
		Entry("on Metal3", templateSpec, "hostSelectors: {}", "hostSelectors"),
	)

	It("warns of a new pool's selector that nothing can match", func(ctx SpecContext) {
		misspelt := prodPool("q", "replicas: 0", "{matchLabels: {$P/sise: large}}")
		_, stderr, err := onDump(ctx, "preview -f FILE --max-changed 0", with(large, prodCluster, pool), objects{misspelt})
		Expect(stderr, err).To(MatchRegexp("clusters/q: .* did you mean .*/size"))
	})

	It("shows the candidates of a new pool", func(ctx SpecContext) {
		stdout, _, err := onDump(ctx, "preview -f FILE --max-changed 0", with(large, prodCluster, pool), objects{prodPool("q", "replicas: 0", wantsLarge)})
		Expect(stdout, err).To(ContainSubstring("clusters/q 0 2 2 0 0"))
	})

	It("warns that a pool's new selector replaces its Machines, even if their hosts match it", func(ctx SpecContext) {
		dump := with(large, prodCluster, prodPool("p", "replicas: 1", "{}"), freeAgent("x", 64, "labels: {$P/size: large, agentMachineRef: p-1}"))
		_, stderr, err := onDump(ctx, "preview -f FILE --max-changed 0", dump, objects{prodPool("p", "replicas: 1", wantsLarge)})
		Expect(stderr, err).To(ContainSubstring("clusters/p gets a new selector, which replaces its 1 Machine"))
		_, stderr, err = onDump(ctx, "preview -f FILE --max-changed 0", dump, objects{prodPool("p", "replicas: 2", "{}")})
		Expect(stderr, err).NotTo(ContainSubstring("new selector"))
	})

	It("says when it could not check the pools", func(ctx SpecContext) {
		stdout, _, err := onDump(ctx, "preview -f FILE --max-changed 0 -o markdown", with(large), objects{large})
		Expect(stdout, err).To(ContainSubstring("Not all pools could be checked: the dump holds no NodePool"))
	})

	It("keeps a comment within GitHub's limit, with the verdict first and users' text in code", func(ctx SpecContext) {
		var applied objects
		for i := range 50 {
			applied = append(applied, fmt.Sprintf("{RULE, metadata: {namespace: lab, name: r%d}, spec: {labelKey: '@team %s', labelValue: v, query: 'true'}}",
				i, strings.Repeat("語", 900)))
		}
		stdout, _, err := onDump(ctx, "preview -f FILE --max-changed 0 -o markdown", with(large), applied)
		Expect(err).To(MatchError(ContainSubstring("and 49 more reasons")))
		Expect(stdout).To(And(HavePrefix("**Failed. "), ContainSubstring("too long to show"), Not(MatchRegexp("(?m)^[^`\n]*@team"))))
		Expect(len(stdout)).To(BeNumerically("<", 65536))
	})
})
