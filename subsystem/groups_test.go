package subsystem

import (
	"encoding/json"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/synthetic"
)

var _ = Describe("The groups command", func() {
	It("needs only to list Agents, and writes a rule by which the controller labels each group", func(ctx SpecContext) {
		h := sharedHub()
		namespace := h.namespace()
		h.loadFleet(namespace, synthetic.Fleet(3, 24))
		command := []string{"groups", "-n", namespace, "--kubeconfig", must(h.AddUser(namespace)), "-o"}
		Expect(h.Grant(ctx, namespace, namespace, rbacv1.PolicyRule{
			APIGroups: []string{v1beta1.Group}, Resources: []string{"agents"}, Verbs: []string{"list"},
		})).To(Succeed())

		var census struct {
			Groups []struct {
				Name  string
				Hosts []string
			}
		}
		live := h.cli("", append(command, "json")...).Stdout
		Expect(h.cli("", "groups", "-n", namespace, "--agents", h.cliDump(), "-o", "json").Stdout).To(Equal(live))
		Expect(json.Unmarshal([]byte(live), &census)).To(Succeed())
		Expect(len(census.Groups)).To(BeNumerically(">", 10))

		rule := h.cli("", append(command, "rules")...).Stdout
		h.cli(rule, "check", "--strict", "--live", "-f", "-")
		h.apply(cliObject(rule))
		h.run()
		for _, group := range census.Groups {
			for _, host := range group.Hosts {
				Eventually(h.labels).WithArguments(namespace, host).Should(HaveKeyWithValue("machine-type", group.Name))
			}
		}
	})
})
