package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("pools", func() {
	base := objects{prodCluster, largeRule(64, ""), freeAgent("a", 64, isLarge), freeAgent("b", 64, isLarge), freeAgent("c", 32, "")}
	run := func(ctx context.Context, line string, more ...string) (stdout, stderr string) {
		GinkgoHelper()
		stdout, stderr, err := onDump(ctx, line, slices.Concat(base, more), nil)
		Expect(err).NotTo(HaveOccurred())
		return stdout, stderr
	}
	claimed := func(name, machine, controlPlane string) string {
		return freeAgent(name, 64, fmt.Sprintf("labels: {$P/size: large, agentMachineRef: %s}, annotations: {agentMachineRefNamespace: %q}", machine, controlPlane))
	}

	DescribeTable("takes what a pool wants", func(ctx SpecContext, size, row string) {
		stdout, _ := run(ctx, "pools", prodPool("p", size, wantsLarge))
		Expect(stdout).To(ContainSubstring("clusters/p " + row + " size=large"))
	},
		Entry("from replicas", "replicas: 5", "5 0 2 3"),
		Entry("from the autoscaler's minimum", "autoScaling: {min: 3, max: 9}", "3 0 2 1"),
		Entry("from v1alpha1's nodeCount", "nodeCount: 1", "1 0 2 0"),
		Entry("as none where it is unset", "", "0 0 2 0"),
	)

	It("gives a free host to one pool only, and names those that compete", func(ctx SpecContext) {
		rivals := objects{prodPool("any", "replicas: 2", "{}"), prodPool("big", "replicas: 2", wantsLarge), prodPool("full", "", "{}")}
		stdout, _ := run(ctx, "pools", rivals...)
		Expect(stdout).To(And(HavePrefix("1 host short: each of 3 NodePools could be filled, but not all at once."),
			ContainSubstring("2 pools need 4 more and can claim 3 between them. Sharing costs them at least 1.\n clusters/any, clusters/big\n")))

		type pool struct {
			Namespace, Name                   string
			Wanted, Claimed, Claimable, Short int
		}
		var supply struct {
			Short int
			Pools []pool
		}
		stdout, _ = run(ctx, "pools -o json", rivals...)
		Expect(json.Unmarshal([]byte(stdout), &supply)).To(Succeed())
		Expect(supply.Short).To(Equal(1))
		Expect(supply.Pools).To(Equal([]pool{{"clusters", "any", 2, 0, 3, 0}, {"clusters", "big", 2, 0, 2, 0}, {"clusters", "full", 0, 0, 3, 0}}))
	})

	machines := objects{
		`{apiVersion: capi-provider.agent-install.openshift.io/v1beta1, kind: AgentMachine,
  metadata: {namespace: clusters-prod, name: p-1, uid: u1, ownerReferences: [{kind: Machine, name: m}]}}`,
		`{apiVersion: cluster.x-k8s.io/v1beta1, kind: Machine,
  metadata: {namespace: clusters-prod, name: m, annotations: {hypershift.openshift.io/nodePool: clusters/p-q}}}`,
	}
	DescribeTable("finds the pool of a claimed host", func(ctx SpecContext, more objects, p, pq int, warning string) {
		stdout, stderr := run(ctx, "pools", append(more, prodPool("p", "replicas: 1", wantsLarge), prodPool("p-q", "replicas: 1", wantsLarge))...)
		Expect(stdout).To(And(ContainSubstring("clusters/p 1 %d 2", p), ContainSubstring("clusters/p-q 1 %d 2", pq)))
		Expect(stderr).To(MatchRegexp(warning))
	},
		Entry("by its Machine, whatever the name", append(objects{claimed("x", "p-1", "clusters-prod")}, machines...), 0, 1, "^$"),
		Entry("by the UID that an older provider gives", append(objects{claimed("x", "u1", "")}, machines...), 0, 1, "^$"),
		Entry("by the longest name that fits", objects{claimed("x", "p-q-1", "clusters-prod"), claimed("z", "p-q-2", "")}, 0, 2, "is inferred"),
		Entry("where there is room, once the others are counted", objects{claimed("x", "m", ""), claimed("z", "p-1", "")}, 1, 1, "is inferred"),
		Entry("never in another cluster", objects{claimed("x", "p-1", "clusters-test")}, 0, 0, "no known NodePool accounts for 1 claimed Agent"),
		Entry("nor in that of its clusterDeploymentName", objects{
			strings.Replace(claimed("x", "p-1", ""), "spec: {", "spec: {clusterDeploymentName: {namespace: clusters-test, name: t}, ", 1),
		}, 0, 0, "no known NodePool"),
	)

	It("says where the candidates drop out, and what would free the nearest", func(ctx SpecContext) {
		without := func(name, met, unmet string) string {
			return strings.Replace(freeAgent(name, 64, isLarge), met, unmet, 1)
		}
		stdout, _ := run(ctx, "pools p", prodPool("p", "replicas: 5", wantsLarge), prodPool("other", "replicas: 1", "{}"),
			claimed("mine", "p-1", "clusters-prod"), claimed("theirs", "other-1", "clusters-prod"), without("far", "lab", "edge"),
			without("new", "approved: true", "approved: false"), without("down", "Connected", "Other"), without("bad", "Validated", "Other"),
			strings.Replace(freeAgent("hopeless", 2, ""), "approved: true", "approved: false", 1))
		Expect(stdout).To(Equal(`clusters/p is 2 hosts short: it wants 5, has 1 and can claim 2.

Funnel
 A HOST THAT LEFT DROPPED
 is in the namespace lab 9 1
 matches size=large 7 2
 is not claimed 5 2
 is not bound to a cluster 5 0
 is approved 4 1
 is connected 3 1
 is validated 2 1

Nearest misses
 1 Agent not approved: set spec.approved to true
 new
 1 Agent disconnected: boot the discovery image
 down
 1 Agent not validated: fix what the condition Validated names
 bad
 1 Agent claimed by clusters/other: scale that pool down
 theirs
 1 Agent outside size=large: it has no such label
 c
`))
	})

	It("puts the hosts of other classes in one group of misses, after those without the label", func(ctx SpecContext) {
		stdout, _ := run(ctx, "pools p", prodPool("p", "replicas: 1", "{matchLabels: {rack: r1}}"),
			freeAgent("x", 2, "labels: {rack: r2}"), freeAgent("z", 2, "labels: {rack: r3}"))
		Expect(stdout).To(HaveSuffix("it has no such label\n a, b, c\n 2 Agents outside rack=r1: they have other values\n x, z\n"))
	})

	term := func(key, operator, values string) string {
		return fmt.Sprintf("{matchExpressions: [{key: %s, operator: %s, values: [%s]}]}", key, operator, values)
	}
	DescribeTable("diagnoses", func(ctx SpecContext, selector, message string, more ...string) {
		stdout, _ := run(ctx, "pools", append(more, prodPool("p", "replicas: 1", selector))...)
		Expect(stdout).To(ContainSubstring("Problems\n clusters/p: "))
		Expect(stdout).To(ContainSubstring(objects{message}.String()))
	},
		Entry("a misspelt key", term("$P/szie", "In", "large"), "nothing can match; did you mean $P/size?"),
		Entry("one that is as near to a key without the value", term("$P/sise", "In", "large"), "did you mean $P/size?",
			freeAgent("x", 2, "labels: {$P/site: fra}")),
		Entry("a key without its prefix", "{matchLabels: {size: large}}", "the key size and no rule gives it, so nothing can match; did you mean $P/size?"),
		Entry("a misspelt key that is to shut out", term("$P/sizes", "DoesNotExist", ""), "shuts nothing out; did you mean $P/size?"),
		Entry("a value that no rule gives", term("$P/size", "In", "large, hueg"), "no Agent has size=hueg; its values are large"),
		Entry("a value that is computed for no host", "{matchLabels: {$P/cpus: '65'}}", "no rule gives any Agent cpus=65; its values are 64, 32",
			"{CLUSTERRULE, metadata: {name: cpus}, spec: {labelKey: cpus, valueQuery: .cpu.count, query: 'true'}}"),
		Entry("terms that contradict", "{matchLabels: {$P/size: large}, "+term("$P/size", "NotIn", "large")[1:], "no Agent can match all of size"),
		Entry("a key that is both to be there and not", "{matchExpressions: [{key: k, operator: Exists}, {key: k, operator: DoesNotExist}]}",
			"no Agent can match all of"),
		Entry("an illegal selector", term("k", "Is", "v"), "its selector is illegal"),
		Entry("a NotIn that takes error labels", term("$P/size", "NotIn", "large"), "(QUERYERROR-large; 1 now): name the values that it wants, with In\n e\n",
			freeAgent("e", 1, "labels: {$P/size: QUERYERROR-large}")),
		Entry("an Exists that would", term("$P/size", "Exists", ""), "(QUERYERROR-large; 0 now)"),
		Entry("a claimed host that no longer matches", wantsLarge, "no longer matches 1 claimed Agent",
			freeAgent("x", 2, "labels: {agentMachineRef: p-1}")),
		Entry("labels that the rules would change", wantsLarge, "it would gain 1 and lose 0", freeAgent("late", 64, "")),
	)

	DescribeTable("finds nothing wrong with", func(ctx SpecContext, selector string) {
		stdout, _ := run(ctx, "pools", prodPool("p", "replicas: 1", selector))
		Expect(stdout).To(And(HavePrefix("No pool is short"), Not(ContainSubstring("Problems"))))
	},
		Entry("a NotIn that names the error label", term("$P/size", "NotIn", "large, QUERYERROR-large")),
		Entry("shutting out a label that no host has yet", term("maintenance", "DoesNotExist", "")),
	)

	It("goes by the labels that hosts have, and with -f by those that they would get", func(ctx SpecContext) {
		stdout, stderr := run(ctx, "pools", prodPool("p", "replicas: 3", wantsLarge), largeRule(32, ""))
		Expect(stdout).To(ContainSubstring("clusters/p 3 0 2 1"))
		Expect(stderr).To(ContainSubstring("the rules give 1 Agent other labels"))

		stdout, _, err := onDump(ctx, "pools -f FILE", append(objects{prodPool("p", "replicas: 3", "{}")}, base...),
			objects{largeRule(32, ""), prodPool("p", "", wantsLarge)})
		Expect(stdout, err).To(ContainSubstring("clusters/p 3 0 3 0 size=large"))
	})

	It("does not take a dump without NodePools for a hub without them", func(ctx SpecContext) {
		stdout, _ := run(ctx, "pools")
		Expect(stdout).To(HavePrefix("The pools are not known: the dump holds no NodePool"))
		_, _, err := onDump(ctx, "pools p", base, nil)
		Expect(err).To(MatchError(ContainSubstring("the dump holds no NodePool")))
	})

	It("does not call a pool short whose Agents are out of view", func(ctx SpecContext) {
		pool := prodPool("p", "replicas: 1", wantsLarge)
		stdout, _ := run(ctx, "pools -n clusters", pool)
		Expect(stdout).To(HavePrefix("No pool takes hosts from namespace clusters. -n chooses hosts, and leaves out 1 pool"))
		_, _, err := onDump(ctx, "pools p -n clusters", append(objects{pool}, base...), nil)
		Expect(err).To(MatchError(ContainSubstring("from the namespace lab, which is not in view")))
	})
})
