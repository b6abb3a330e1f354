package subsystem

import (
	"encoding/json"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/synthetic"
	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

var _ = Describe("A hub that serves NodePools only as v1alpha1", Ordered, func() {
	var (
		h      testHub
		lab    string
		hosted testhub.HostedCluster
	)
	type pool struct {
		Name                                        string
		Wanted, Claimed, Inferred, Claimable, Short int
	}
	poolsIn := func(output testhub.Output) []pool {
		GinkgoHelper()
		var supply struct{ Pools []pool }
		Expect(json.Unmarshal([]byte(output.Stdout), &supply)).To(Succeed())
		return supply.Pools
	}

	BeforeAll(func(ctx SpecContext) {
		h = privateHub(testhub.Options{CRDs: testhub.WithHyperShift(testhub.OurCRDs, "v1alpha1")})
		lab, hosted = h.namespace(), testhub.HostedCluster{Version: "v1alpha1", Namespace: h.namespace(), Name: "c"}
		Expect(h.CreateNamespace(ctx, hosted.ControlPlane())).To(Succeed())
		var agents []*unstructured.Unstructured
		for i, host := range synthetic.Fleet(1, 3) {
			host.Approved, host.Connected, host.Validated, host.Claimed = true, true, true, i == 0
			agents = append(agents, host.Agent(lab))
		}
		h.apply(append(hosted.Claim("b", "a-misleading-name", agents[0]),
			hosted.Object(lab), hosted.NodePool("a", 0, "{}"), hosted.NodePool("b", 4, "{}"))...)
		h.load(agents...)
	})

	It("has them read, with the Agents of all namespaces, and each claim traced", func() {
		output := h.cli("", "pools", "-o", "json")
		Expect(poolsIn(output)).To(Equal([]pool{{Name: "a", Claimable: 2}, {Name: "b", Wanted: 4, Claimed: 1, Claimable: 2, Short: 1}}))
		Expect(output.Stderr).To(BeEmpty())
	})

	It("tells a user what cannot be read", func(ctx SpecContext) {
		args := []string{"pools", "--kubeconfig", must(h.AddUser("reader"))}
		allow := func(group string) {
			GinkgoHelper()
			Expect(h.Grant(ctx, "reader", "", rbacv1.PolicyRule{APIGroups: []string{group}, Resources: []string{"*"}, Verbs: []string{"list"}})).To(Succeed())
		}
		allow(v1beta1.Group)
		Expect(h.cli("", args...).Stdout).To(HavePrefix("The pools are not known: you may not list NodePools"))

		allow("hypershift.openshift.io")
		output := h.cli("", append(args, "-o", "json")...)
		Expect(poolsIn(output)).To(ContainElement(pool{Name: "a", Claimed: 1, Inferred: 1, Claimable: 2}))
		Expect(output.Stderr).To(ContainSubstring("is inferred"))
	})

	It("has the gate look beyond the namespace of the files' rules for a NodePool, but not prune there", func(ctx SpecContext) {
		h.apply(newRule(lab, "kept", "k", "v", "false"))
		files := testhub.Manifest(newRule(h.namespace(), "r", "k", "v", "true"), hosted.NodePool("b", 5, "{}"))
		output, err := h.Run(ctx, files, binary, "preview", "-f", "-", "--prune", "--max-changed", "0")
		Expect(err).To(MatchError(ContainSubstring("/b would be 2 hosts short, from 1 now")))
		Expect(output.Stdout).NotTo(ContainSubstring("kept"))
	})

	It("has the gate foresee what a Namespace's manifest does to labels", func(ctx SpecContext) {
		namespace := func(labels string) *unstructured.Unstructured {
			return cliObject(`{apiVersion: v1, kind: Namespace, metadata: {name: ` + lab + `, labels: {` + labels + `}}}`)
		}
		gate := func(labels string) error {
			_, err := h.Run(ctx, testhub.Manifest(namespace(labels)), binary, "preview", "-f", "-", "--max-changed", "0")
			return err
		}
		h.apply(namespace("env: prod"),
			cliClusterRule("s", `labelKey: s, labelValue: v, query: "true", namespaceSelector: {matchLabels: {env: prod, team: blue}}`))
		h.kubectl("label", "namespace", lab, "team=blue")
		h.run()
		labelled := func() string {
			return h.kubectl("get", "agents", "-n", lab, "-o", "name", "-l", testhub.LabelPrefix+"s")
		}
		Eventually(labelled).Should(MatchRegexp(`^(.+\n){3}$`))

		Expect(gate("env: prod")).To(Succeed(), "a label that was set by hand stays")
		Expect(gate("")).To(MatchError(ContainSubstring("3 Agents would change")))
		h.apply(namespace(""))
		Eventually(labelled).Should(BeEmpty())
	})
})
