package subsystem

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/synthetic"
	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

// planted stands wherever a hub could hold a secret. Every use of testHub.cli fails if it is printed.
const planted = synthetic.APIKey

// dumpTo saves a dump, and gives the file's path.
func (h testHub) dumpTo(flags ...string) string {
	GinkgoHelper()
	path := filepath.Join(GinkgoT().TempDir(), "hub")
	Expect(os.WriteFile(path, []byte(h.cli("", append([]string{"dump"}, flags...)...).Stdout), 0o600)).To(Succeed())
	return path
}

// expectSameAnswers holds what some commands print from dumps against what they print from the hub, and gives the latter.
func (h testHub) expectSameAnswers(stdin string, flags []string, commands ...string) string {
	GinkgoHelper()
	inJSON, inYAML := h.dumpTo(flags...), h.dumpTo(slices.Concat(flags, []string{"-o", "yaml"})...)
	for _, dump := range []string{inJSON, inYAML} {
		Expect(h.cli("", "dump", "--agents", dump).Stdout).To(BeEquivalentTo(must(os.ReadFile(inJSON))), "a dump of a dump")
	}
	answer := func(args ...string) string {
		output, err := h.Run(context.Background(), stdin, binary, args...)
		if err != nil {
			output.Stderr += "and it fails"
		}
		return output.Stdout + output.Stderr
	}
	var all strings.Builder
	for _, command := range commands {
		args := slices.Concat(strings.Fields(command), []string{"-o", "json"})
		live := answer(slices.Concat(args, flags)...)
		Expect(live).To(HavePrefix("{"), command)
		args = slices.DeleteFunc(args, func(arg string) bool { return arg == "--live" })
		Expect(answer(append(args, "--agents", inJSON)...)).To(Equal(live), command)
		all.WriteString(live)
	}
	return all.String()
}

// addLooseObject stores an object that has secrets, of a kind that takes any fields.
func (h testHub) addLooseObject(group, kind, metadata, spec string) {
	GinkgoHelper()
	h.apply(cliObject(`{apiVersion: ` + group + `/v1beta1, kind: ` + kind + `, metadata: {labels: {key: ` + planted + `}, ` + metadata + `},
		spec: {sshKey: ` + planted + `, ` + spec + `}, status: {url: ` + planted + `}}`))
}

var _ = Describe("A dump", func() {
	const ownKey = testhub.OwnPrefix + "size"
	var (
		own  = ruleSpec{Name: "own", Key: ownKey, Value: "large", Cluster: true, Query: ".cpu.count >= 16"}
		tpm  = ruleSpec{Name: "tpm", Key: "tpm", Cluster: true, Overridable: true, ValueQuery: `$host.tpm // "unknown"`}
		site = ruleSpec{Name: "site", Key: "site", Cluster: true, MaxChanged: "0", Namespaces: selectorFor("site", "edge")}
		typo = ruleSpec{Name: "typo", Key: "typo", Value: "yes", Cluster: true, Query: ".cpu.cuont > 1"}
		trim = ruleSpec{Name: "trim", Key: "trim", Value: "yes", Query: `(.hostname // "" | trim) != ""`}
	)
	reporting := func(namespace, name, report string) *unstructured.Unstructured {
		agent := agentSpec{Name: name, CPUs: 32}.object(namespace)
		agent.SetAnnotations(map[string]string{synthetic.InventoryAnnotation: report, "example.com/token": planted, "no-" + pinPrefix + "k": planted})
		return agent
	}

	It("gives the hub's answers, and none of its secrets", func() {
		s := newScene(privateHub(testhub.Options{CRDs: testhub.HubCRDsWithClusterKind}))
		h, lab := s.hub, s.namespace
		s.labelNamespace(`{"site": "edge"}`)
		h.loadFleet(h.namespace(), synthetic.Fleet(5, 12))
		h.load(
			reporting(lab, "reported", `{"tpm_version": "2.0", "gpus": [], "boot": {"command_line": "token=`+planted+`"}}`),
			reporting(lab, "empty", ""), reporting(lab, "cut", `{"hostname": "`+planted), reporting(lab, "mistyped", `{"cpu": "`+planted+`"}`))
		s.load(
			agentSpec{Name: "pinned", CPUs: 4, Pins: labelSet{"tpm": "none"}}, agentSpec{Name: "blank"}, agentSpec{Name: "managed", CPUs: 4},
			agentSpec{Name: "adopted", CPUs: 32, Labels: labelSet{ownKey: "large"}}, agentSpec{Name: "by-hand", CPUs: 4, Labels: labelSet{"size": "big"}})
		s.patch(s.agent("blank"), `{"metadata": {"annotations": {%q: %q}}, "spec": {"ignitionConfigOverrides": %[2]q}}`, hostRecord, planted)
		s.kubectl("", "label", "agent", "managed", testhub.LabelPrefix+"size=big", "--field-manager", "agent-classifier")

		By("knowing that a hub has no rules and no pools")
		commands := []string{
			"check --live -A -f -", "preview -A -f -", "preview -A --prune -f -", "report -A", "pools", "groups -A", "eval . -A", "eval $host -A",
		}
		for _, agent := range []string{"reported", "empty", "cut", "mistyped", "pinned", "managed", "adopted"} {
			commands = append(commands, "explain -A "+agent)
		}
		unruled := h.expectSameAnswers(s.manifest(bigHosts, trim), nil, commands[:5]...)
		Expect(unruled).To(And(ContainSubstring("NotPortable"), Not(ContainSubstring("not all known")), Not(ContainSubstring("managedFields"))))

		By("having rules at work, two of them held, and a pool")
		s.apply(bigHosts, own, tpm, site, typo)
		s.start()
		Eventually(h.labels).WithArguments(lab, "reported").Should(HaveKey("site"))
		s.apply(site.withQuery("false"))
		reasons := func() string {
			return h.kubectl("get", "clusteragentclassifications", "-o", `jsonpath={.items[*].status.conditions[?(@.type=="Ready")].reason}`)
		}
		Eventually(reasons).Should(Equal("Applied TooManyChanges Applied UnknownField"))
		s.controller.Kill()
		s.kubectl("", "annotate", "agent", "managed", hostRecord+"-")
		s.kubectl("", "label", "agent", "pinned", "agentMachineRef=m")
		s.kubectl("", "annotate", "agent", "pinned", v1beta1.MachineRefNamespaceAnnotation+"="+lab)
		h.kubectl("annotate", "namespace/"+lab, "clusteragentclassification/tpm", "example.com/token="+planted)
		must(envtest.InstallCRDs(h.Config, envtest.CRDInstallOptions{CRDs: must(testhub.WithHyperShift(noCRDs, "v1beta1")())}))
		h.addLooseObject("hypershift.openshift.io", "HostedCluster", "name: c, namespace: default", "platform: {agent: {agentNamespace: "+lab+"}}")
		h.addLooseObject("hypershift.openshift.io", "NodePool", "name: p, namespace: default", "clusterName: c, replicas: 3, platform: {type: Agent}")
		h.addLooseObject("capi-provider.agent-install.openshift.io", "AgentMachine",
			"name: m, namespace: "+lab+", ownerReferences: [{apiVersion: v1, kind: Machine, name: m, uid: u}]", "")
		h.addLooseObject("cluster.x-k8s.io", "Machine", "name: m, namespace: "+lab+", annotations: {hypershift.openshift.io/nodePool: default/p}", "")

		edits := s.manifest(site.withQuery("false"), tpm.withQuery(".cpu.count > 8"), trim)
		Expect(h.expectSameAnswers(edits, nil, append(commands, "pools p")...)).To(And(
			ContainSubstring("TooManyChanges"), ContainSubstring("is empty"), ContainSubstring("wrong type in cpu"), ContainSubstring(`"claimed": 1`)))

		By("staying the same while only heartbeats change")
		before := h.cli("", "dump").Stdout
		s.patchStatus(s.agent("pinned"), `{"debugInfo": {"stateInfo": "later"}}`)
		s.patchStatus(tpm.object(""), `{"matchedCount": 99}`)
		Expect(h.cli("", "dump").Stdout).To(Equal(before))

		By("making kubectl's dump as safe")
		h.cli("", "dump", "--agents", h.cliDump("--show-managed-fields"))

		By("not passing for more than its user could see")
		tenant := []string{"--kubeconfig", must(h.AddUser(lab)), "-n", lab}
		Expect(h.Grant(s.ctx, lab, lab, rbacv1.PolicyRule{
			APIGroups: []string{v1beta1.Group}, Resources: []string{"agents", "agentclassifications"}, Verbs: []string{"list"},
		})).To(Succeed())
		Expect(h.expectSameAnswers(s.manifest(own), tenant, "preview -f -", "report", "pools", "eval .cpu")).To(And(
			ContainSubstring("you may not list ClusterAgentClassifications"), ContainSubstring("you may not list NodePools"), ContainSubstring("only -A")))
		Expect(h.cli("", "eval", ".", "-n", "other", "--agents", h.dumpTo(tenant...)).Stderr).To(ContainSubstring("only the Agents in namespace " + lab))
	})

	It("has the hub's own schema", func() {
		h := privateHub(testhub.Options{})
		h.kubectl("patch", "crd", "agents.agent-install.openshift.io", "--type=json", "-p", `[{"op": "add", "value": {"type": "string"},
			"path": "/spec/versions/0/schema/openAPIV3Schema/properties/status/properties/inventory/properties/rack"}]`)
		rule := testhub.Manifest(newRule("default", "r", "k", "v", `.rakc == "a"`))
		Expect(h.expectSameAnswers(rule, nil, "check --live -A -f -")).To(ContainSubstring("the nearest is .rack"))
	})
})
