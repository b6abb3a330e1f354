package cli

import (
	"context"
	"fmt"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("on Metal3", func() {
	// host takes its metadata and its spec without the braces.
	host := func(name, metadata, spec string) string {
		return fmt.Sprintf(`{apiVersion: metal3.io/v1alpha1, kind: BareMetalHost, metadata: {namespace: lab, name: %s, %s}, spec: {%s},
  status: {provisioning: {state: available}, hardware: {cpu: {count: 64}}}}`, name, metadata, spec)
	}
	template := func(name, size string) string {
		return fmt.Sprintf(`{apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: Metal3MachineTemplate, metadata: {namespace: lab, name: %s},
  spec: {template: {spec: {hostSelector: {matchLabels: {$P/size: %s}}}}}}`, name, size)
	}
	workers := func(template string) string {
		return `{apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment, metadata: {namespace: lab, name: workers},
  spec: {replicas: 1, template: {spec: {infrastructureRef: {kind: Metal3MachineTemplate, name: ` + template + `}}}}}`
	}
	const masters = `{apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlane, metadata: {namespace: lab, name: masters},
  spec: {replicas: 1, machineTemplate: {spec: {infrastructureRef: {kind: Metal3MachineTemplate, name: large}}}}}`
	base := objects{template("large", "large"), workers("large"), host("a", isLarge, "consumerRef: {kind: Metal3Machine, name: workers-1}")}
	run := func(ctx context.Context, line string, more ...string) string {
		GinkgoHelper()
		stdout, _, err := onDump(ctx, line, slices.Concat(base, more), nil)
		Expect(err).NotTo(HaveOccurred())
		return stdout
	}

	It("replaces a pool's hosts for another template, and not for an edit of its own", func(ctx SpecContext) {
		const gate = "preview -f FILE --max-changed 0"
		stdout, _, err := onDump(ctx, gate, base, objects{template("large", "small")})
		Expect(stdout, err).To(HavePrefix("Passed."))
		_, _, err = onDump(ctx, gate, base, objects{template("small", "small"), workers("small")})
		Expect(err).To(MatchError("the MachineDeployment lab/workers would be 1 host short"))
	})

	It("does not blame the selector, or any host, for a template that is not there", func(ctx SpecContext) {
		more := objects{workers("gone"), host("b", isLarge, "")}
		stdout := run(ctx, "pools workers", more...)
		Expect(stdout).To(ContainSubstring("the Metal3MachineTemplate gone, which was not found"))
		Expect(stdout).NotTo(MatchRegexp("illegal|no longer matches|Nearest misses"))
		Expect(run(ctx, "explain b --nodepool workers", more...)).To(
			And(ContainSubstring("cannot claim it"), ContainSubstring("the Metal3MachineTemplate gone is not known")))
	})

	DescribeTable("says what keeps a pool from", func(ctx SpecContext, metadata, spec, advice string) {
		Expect(run(ctx, "pools workers", masters, host("b", isLarge+", "+metadata, spec))).To(ContainSubstring(" 1 BareMetalHost " + advice + "\n b\n"))
	},
		Entry("a node of the cluster itself", "", "consumerRef: {kind: Machine, name: m}", "in use outside Cluster API: see spec.consumerRef"),
		Entry("a control plane's host", "", "consumerRef: {kind: Metal3Machine, name: masters-1}", "claimed by the control plane lab/cp/masters"),
		Entry("a paused host", "annotations: {baremetalhost.metal3.io/paused: ''}", "", "paused: remove the annotation baremetalhost.metal3.io/paused"),
		Entry("an unhealthy host", "annotations: {capi.metal3.io/unhealthy: ''}", "",
			"marked unhealthy: remove the annotation capm3.metal3.io/unhealthy or capi.metal3.io/unhealthy"),
	)

	It("names --target where that hides a pool", func(ctx SpecContext) {
		Expect(run(ctx, "pools --target Agent")).To(HavePrefix("No pool takes Agents from any namespace. -n and --target choose hosts"))
		_, _, err := onDump(ctx, "pools workers --target Agent", base, nil)
		Expect(err).To(MatchError(HaveSuffix("leave out --target")))
	})

	It("says when a rule or a name may have been meant for a BareMetalHost, and when machines count twice", func(ctx SpecContext) {
		_, stderr, err := onDump(ctx, "preview -f FILE", base, objects{largeRule(64, "")})
		Expect(stderr, err).To(ContainSubstring("needs `target: BareMetalHost`"))
		both := objects{host("b", "", ""), freeAgent("a", 64, "")}
		_, _, err = onDump(ctx, "explain b", both, nil)
		Expect(err).To(MatchError(HaveSuffix("takes --target BareMetalHost")))
		_, stderr, err = onDump(ctx, "report", slices.Concat(base, both), nil)
		Expect(stderr, err).To(ContainSubstring("counts twice"))
	})

	It("tells a BareMetalHost from the Agent of its name in a sheet", func(ctx SpecContext) {
		Expect(run(ctx, "report -o csv")).To(HavePrefix("namespace,name,hostname,"))
		Expect(run(ctx, "report -o csv", freeAgent("a", 64, ""))).To(And(HavePrefix("namespace,name,host.kind,hostname,"),
			ContainSubstring("\nlab,a,Agent,"), ContainSubstring("\nlab,a,BareMetalHost,")))
	})
})
