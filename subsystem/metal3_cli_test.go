package subsystem

import (
	"encoding/json"
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/agent-classifier/agent-classifier/internal/synthetic"
	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

var _ = Describe("The commands, for BareMetalHosts", func() {
	type pool struct {
		Kind                                        string
		Wanted, Claimed, Inferred, Claimable, Short int
	}
	const recipes = "config/samples-metal3"

	DescribeTable("find the pools of Cluster API on a cluster without Agents, and give the same answers from a dump", func(version string) {
		withoutAgents := func() ([]*testhub.CRD, error) {
			crds, err := testhub.CRDsIn(clusterRuleCRD)()
			return append(crds, testhub.Metal3CRDs()...), err
		}
		s := newScene(privateHub(testhub.Options{CRDs: testhub.WithClusterAPI(withoutAgents, version)})).ofMetal3()
		h, cluster, fleet := s.hub, testhub.Metal3Cluster{Version: version, Namespace: s.namespace}, synthetic.Fleet(1, 6)
		for i := range fleet {
			fleet[i].Approved, fleet[i].Connected, fleet[i].Validated, fleet[i].Claimed = i != 3, i != 4, true, i < 2
		}
		s.loadMetalFleet(fleet)
		workers, masters := cluster.Deployment("c", 4, "t"), cluster.ControlPlane("c", 1, "t")
		h.apply(workers, masters, cluster.Template("t", `{matchExpressions: [{key: `+testhub.LabelPrefix+`cpus, operator: gt, values: ["0"]}]}`),
			cluster.Machine(workers, fleet[0].BareMetalHost("")), cluster.Machine(masters, fleet[1].BareMetalHost("")))
		s.apply(metalCPUs)
		s.start()
		s.expectStatus(metalCPUs, "Applied matched=6")

		var supply struct{ Pools []pool }
		Expect(json.Unmarshal([]byte(h.cli("", "pools", "-o", "json").Stdout), &supply)).To(Succeed())
		Expect(supply.Pools).To(ConsistOf(
			pool{Kind: "MachineDeployment", Wanted: 4, Claimed: 1, Claimable: 2, Short: 1}, pool{Kind: "KubeadmControlPlane", Wanted: 1, Claimed: 1, Claimable: 2}))
		Expect(h.cli("", "pools", s.namespace+"/c").Stdout).To(And(ContainSubstring("1 host short"), ContainSubstring("paused"), ContainSubstring("in error")))

		edit := s.manifest(ruleSpec{Name: "cpus", Key: "cpus", ValueQuery: "0"}.forMetal3())
		Expect(h.expectSameAnswers(edit, nil, "check --live -A -f -", "preview -f -", "report -A", "pools", "pools cp/c", "groups -A",
			"eval . -A", "eval $host -A", "explain -A "+fleet[4].Name)).NotTo(leak())
		Expect(h.cliFailure(edit, "preview", "-f", "-", "--max-changed", "6")).To(ContainSubstring("would be 3 hosts short, from 1 now"))

		By("reading kubectl's dump, and saving nothing secret from it")
		kubectls := h.kubectl("get", "-A", "-o", "yaml", "bmh,hardwaredata,clusteragentclassifications")
		Expect(kubectls).To(ContainSubstring(synthetic.BMCAddress))
		Expect(h.cli(kubectls, "eval", "$host", "--agents", "-", "-o", "json").Stdout).To(Equal(h.cli("", "eval", "$host", "-A", "-o", "json").Stdout))
		h.cli(kubectls, "dump", "--agents", "-")
	}, Entry(nil, "v1beta1"), Entry(nil, "v1beta2"))

	It("keep them apart from Agents of the same names, and foresee the controller's labels", func() {
		s := newScene(privateHub(testhub.Options{CRDs: testhub.OurCRDsWithMetal3})).ofMetal3()
		h, fleet := s.hub, synthetic.Fleet(2, 12)
		s.loadMetalFleet(fleet)
		h.loadFleet(s.namespace, fleet)
		Expect(h.cli("", "report", "-A").Stdout).To(HavePrefix("12 Agents"), "nothing asks for the same machines again")
		Expect(h.cli("", "report", "-A", "--target", "BareMetalHost").Stdout).To(HavePrefix("12 BareMetalHosts"))

		By("writing rules for their groups")
		rules := h.cli("", "groups", "-A", "--target", "BareMetalHost", "-o", "rules").Stdout
		Expect(rules).To(ContainSubstring("target: BareMetalHost"))
		h.cli(rules, "check", "--live", "-A", "-f", "-")

		By("previewing the recipes, before and after they are applied")
		overlay := h.kubectl("kustomize", testhub.Path(recipes))
		Expect(h.cliFailure(overlay, "preview", "-f", "-", "--max-changed", "0")).To(MatchRegexp(`12 \w+ would change`))
		must(s.Kubectl(s.ctx, overlay, "apply", "-f", "-"))
		s.start()
		h.kubectl("wait", "--for=condition=Ready", "--all", "clusteragentclassifications")
		h.cli(overlay, "preview", "-f", "-", "--max-changed", "0")
		Expect(h.expectSameAnswers(overlay, nil, "preview -f -", "report -A", "explain -A --target BareMetalHost "+fleet[0].Name)).To(
			ContainSubstring(fleet[0].Metal3RecipeLabels()["vendor"]))
	})

	DescribeTable("read a hostSelector and a reservation as the provider does", func(selector, labels, want string) {
		cluster := testhub.Metal3Cluster{Version: "v1beta2", Namespace: "lab"}
		host := cliObject(fmt.Sprintf(`{apiVersion: metal3.io/v1alpha1, kind: BareMetalHost, metadata: {namespace: lab, name: h, labels: {%s}},
			status: {provisioning: {state: available}, hardware: {cpu: {count: 8}}}}`, labels))
		dump := testhub.Manifest(host, cluster.Template("t", selector), cluster.Deployment("w", 1, "t"))
		Expect(strings.Join(strings.Fields(sharedHub().cli(dump, "pools", "w", "--agents", "-").Stdout), " ")).To(ContainSubstring(want))
	},
		Entry("with nothing to select by", "{}", "", "can claim 1"),
		Entry("with an operator in any case", "{matchExpressions: [{key: a, operator: In, values: [b]}]}", "a: b", "can claim 1"),
		Entry("with a selector's own sign", `{matchExpressions: [{key: a, operator: "!"}]}`, "a: b", "can claim 0"),
		Entry("with a comparison", `{matchExpressions: [{key: a, operator: lt, values: ["10"]}]}`, `a: "9"`, "can claim 1"),
		Entry("with an operator of LabelSelectors only", "{matchExpressions: [{key: a, operator: DoesNotExist}]}", "", "illegal"),
		Entry("for this pool", "{}", "infrastructure.cluster.x-k8s.io/node-reuse: md-w", "can claim 1"),
		Entry("for another", "{}", "infrastructure.cluster.x-k8s.io/node-reuse: cp-w", "reserved for cp-w"),
	)
})
