package subsystem

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/synthetic"
	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

var _ = Describe("The command line", func() {
	const runaway = "until(false; .)"

	It("previews what the controller then does", func(ctx SpecContext) {
		h := sharedHub()
		lab, edge := h.namespace(), h.namespace()
		h.kubectl("label", "namespace", edge, "site=edge")
		fleet := synthetic.Fleet(7, 24)
		h.loadFleet(lab, fleet[:14])
		h.loadFleet(edge, fleet[14:])
		h.load(synthetic.TinyAgent(lab, "blank", ""), synthetic.TinyAgent(lab, "restored", `{"cpu":{}}`))
		h.kubectl("label", "agent", "-n", lab, "restored", testhub.LabelPrefix+"size=large")
		h.kubectl("label", "agent", "-n", lab, fleet[0].Name, testhub.LabelPrefix+"team=blue", "rack=1")
		h.kubectl("annotate", "agent", "-n", lab, fleet[1].Name, "pin."+testhub.LabelPrefix+"tier=gold", "pin."+testhub.LabelPrefix+"size=-")

		tier := cliClusterRule("tier", `labelKey: tier, labelValue: basic, query: "true"`)
		tier.SetAnnotations(map[string]string{v1beta1.OverridableAnnotation: "true"})
		// It runs away on just enough hosts to be stopped, so that it does not matter which are tried first.
		var five []string
		for _, host := range fleet[:5] {
			five = append(five, strconv.Quote(host.Hostname))
		}
		costly := newRule(lab, "costly", "costly", "yes", "if .hostname | IN("+strings.Join(five, ", ")+") then "+runaway+" else false end")
		first := []*unstructured.Unstructured{
			tier, costly,
			newRule(lab, "large", "size", "large", ".cpu.count >= 64"),
			newRule(lab, "medium", "size", "medium", ".cpu.count >= 16"),
			newRule(edge, "gpu", "gpu", "yes", "any(.gpus[]; true)"),
			cliClusterRule("small", `labelKey: size, labelValue: small, query: "true", priority: -1`),
			cliClusterRule("vendor", `labelKey: vendor, valueQuery: .systemVendor.manufacturer, query: "true"`),
			cliClusterRule("far", `labelKey: far, labelValue: "", query: "true", namespaceSelector: {matchLabels: {site: edge}}`),
		}
		By("predicting the first rules, with no controller")
		predicted := h.cliPreview(first)
		Expect(predicted[lab+"/"+fleet[1].Name]).To(And(
			HaveKeyWithValue(testhub.LabelPrefix+"tier", "gold"), HaveKeyWithValue(testhub.LabelPrefix+"costly", "QUERYERROR-yes")))
		h.apply(first...)
		h.run()
		Eventually(ctx, h.cliActual).Should(Equal(predicted))
		Eventually(h.condition).WithArguments(lab, "costly", v1beta1.ReadyCondition).Should(HaveField("Reason", "QueryTooExpensive"))

		By("knowing from its status that a rule is stopped")
		Expect(h.cliPreview(first, "-l", "rack=1")).To(Equal(cliLabels{lab + "/" + fleet[0].Name: predicted[lab+"/"+fleet[0].Name]}))

		By("predicting a sync that edits, replaces and deletes")
		second := []*unstructured.Unstructured{
			tier, costly,
			newRule(lab, "medium", "size", "middling", ".cpu.count >= 32"),
			newRule(edge, "gpu", "gpu", "yes", "any(.gpus[]?; true)"),
			cliClusterRule("small", `labelKey: size, labelValue: small, query: .cpu.count < 64, priority: 1`),
			cliClusterRule("far", `labelKey: far, labelValue: "", query: "true", agentSelector: {matchLabels: {rack: "1"}}`),
		}
		before := predicted
		predicted = h.cliPreview(second, "-A", "--prune")
		Expect(predicted).NotTo(Equal(before))
		Expect(h.cliPreview(second, "--prune", "--agents", h.cliDump("--show-managed-fields"))).To(Equal(predicted))
		Expect(h.cliPreview(second, "--prune", "--agents", h.cliDump())).To(Equal(predicted))
		Expect(h.cliActual(ctx)).To(Equal(before), "a preview writes nothing")

		h.kubectl("delete", "agentclassification", "-n", lab, "large", "medium")
		h.kubectl("delete", "clusteragentclassification", "vendor")
		h.apply(second...)
		Eventually(ctx, h.cliActual).Should(Equal(predicted))
		Consistently(ctx, h.cliActual).Should(Equal(predicted))
	})

	It("gives up on a runaway query", func(ctx SpecContext) {
		h := sharedHub()
		namespace := h.namespace()
		h.loadFleet(namespace, synthetic.Fleet(1, 8))
		_, err := h.Run(ctx, "", binary, "eval", runaway, "-n", namespace)
		Expect(err).To(MatchError(ContainSubstring("too expensive")))
	})

	It("tells a user who can read one namespace what is left out", func(ctx SpecContext) {
		h := sharedHub()
		namespace := h.namespace()
		h.load(synthetic.TinyAgent(namespace, "a", `{"cpu":{"count":8}}`))
		h.apply(cliClusterRule("hidden", `labelKey: hidden, labelValue: "yes", query: "true"`))
		h.run()
		Eventually(h.labels).WithArguments(namespace, "a").Should(HaveKey("hidden"))
		tenant := []string{"--kubeconfig", must(h.AddUser(namespace))}
		Expect(h.Grant(ctx, namespace, namespace, rbacv1.PolicyRule{
			APIGroups: []string{v1beta1.Group}, Resources: []string{"agents", "agentclassifications"}, Verbs: []string{"list"},
		})).To(Succeed())

		rule := []*unstructured.Unstructured{newRule(namespace, "r", "size", "any", ".cpu.count > 0")}
		Expect(h.cliPreview(rule, tenant...)).To(Equal(cliLabels{
			namespace + "/a": {testhub.LabelPrefix + "hidden": "yes", testhub.LabelPrefix + "size": "any"},
		}))
		Expect(h.cli(testhub.Manifest(rule...), append(tenant, "check", "-f", "-")...).Stdout).To(ContainSubstring("0 errors"))
		Expect(h.cli("", append(tenant, "explain", namespace+"/a")...).Stderr).To(And(
			ContainSubstring("you may not list ClusterAgentClassifications"), Not(ContainSubstring("NodePools"))))

		_, err := h.Run(ctx, "", binary, append(tenant, "report", "-A")...)
		Expect(err).To(MatchError(ContainSubstring("choose a namespace with -n")))
		selective := cliClusterRule("s", `labelKey: k, labelValue: v, query: "true", namespaceSelector: {matchLabels: {a: b}}`)
		_, err = h.Run(ctx, testhub.Manifest(selective), binary, append(tenant, "preview", "-f", "-", "-n", namespace)...)
		Expect(err).To(MatchError(ContainSubstring("the labels of the Namespace " + namespace)))
	})

	It("finds the NodePools of a hub that has no ClusterAgentClassification", func() {
		h := privateHub(testhub.Options{CRDs: testhub.WithHyperShift(testhub.HubCRDs, "v1beta1")})
		lab, other := h.namespace(), h.namespace()
		hosted := testhub.HostedCluster{Version: "v1beta1", Namespace: h.namespace(), Name: "c"}
		h.apply(hosted.Object(lab), hosted.NodePool("p", 0, "{}"))
		fleet := synthetic.Fleet(3, 8)
		h.loadFleet(lab, fleet)
		h.loadFleet(other, fleet)
		claimable := slices.DeleteFunc(slices.Clone(fleet), func(host synthetic.Host) bool { return !host.Claimable() })

		var report struct {
			NodePools []struct{ Agents, Claimable int }
		}
		output := h.cli("", "report", "-A", "-o", "json")
		Expect(json.Unmarshal([]byte(output.Stdout), &report)).To(Succeed())
		Expect(report.NodePools).To(ConsistOf(And(HaveField("Agents", len(fleet)), HaveField("Claimable", len(claimable)))))
		Expect(output.Stderr).To(MatchRegexp(`^Warning: no known NodePool accounts for [^\n]*\n$`), "only the other namespace's claims get one")
		Expect(h.cli("", "explain", claimable[0].Name, "-n", lab, "--nodepool", "p").Stdout).To(ContainSubstring("can claim it"))
		Expect(h.cli("", "report", "-n", other).Stdout).NotTo(ContainSubstring("NodePools"))
	})

	It("works as a kubectl plugin, with completion", func(ctx SpecContext) {
		h := sharedHub()
		namespace := h.namespace()
		h.load(synthetic.TinyAgent(namespace, "worker-7", `{"cpu":{"count":8}}`))
		dir := GinkgoT().TempDir()
		for _, name := range []string{"kubectl-classify", "kubectl_complete-classify"} {
			Expect(os.Symlink(binary, filepath.Join(dir, name))).To(Succeed())
		}
		GinkgoT().Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))

		Expect(h.kubectl("classify", "eval", ".cpu.count", "worker-7", "-n", namespace)).To(Equal("8\n"))
		Expect(h.kubectl("classify", "eval", "--help")).To(And(ContainSubstring("kubectl classify eval"), Not(ContainSubstring("agent-classifier"))))
		Expect(h.kubectl("__complete", "classify", "explain", "-n", namespace, "wor")).To(HavePrefix("worker-7\n"))

		_, err := h.Kubectl(ctx, testhub.Manifest(newRule(namespace, "r", "k", "v", "(")), "classify", "check", "-f", "-")
		Expect(err).To(MatchError(func(err error) bool {
			exit, ok := errors.AsType[*exec.ExitError](err)
			return ok && exit.ExitCode() == 1
		}, "exit code 1"))
	})
})

var _ = It("reads a fleet that takes more than one page", func(ctx SpecContext) {
	s := newScene(sharedHub())
	s.load(numberedAgents(501, 8)...)
	Expect(must(s.Run(ctx, "", binary, "eval", ".cpu.count", "-n", s.namespace)).Stdout).To(ContainSubstring("on 501 Agents"))
})
