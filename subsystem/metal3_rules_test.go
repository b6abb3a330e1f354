package subsystem

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/synthetic"
	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

func metal3RuleSpecs(s *scene) {
	big := labelSet{"size": "big"}

	It("labels what it selects in one write each, none after a restart, and takes its labels with it", func() {
		s.loadMetal(agentSpec{Name: "a", CPUs: 32}, agentSpec{Name: "b", CPUs: 8}, agentSpec{Name: "new"},
			agentSpec{Name: "racked", CPUs: 32, Labels: labelSet{"example.com/rack": "r1"}})
		racked := ruleSpec{Name: "rack", Key: "rack", Value: "r1", Agents: selectorFor("example.com/rack", "r1")}.forMetal3()
		site := ruleSpec{Name: "site", Key: "site", Value: "ams", Namespaces: selectorFor("site", "ams")}.forMetal3()
		s.apply(bigMetal, racked, site)
		s.start()
		s.expectStatus(bigMetal, "Applied matched=2")
		s.expectStatus(racked, "Applied matched=1")
		s.expectStatus(site, "Applied")
		Expect(s.message(bigMetal, "Ready")).To(HaveSuffix("every BareMetalHost in scope."))
		Expect(s.labels()).To(Equal(labelsByAgent{"a": big, "b": {}, "new": {}, "racked": {"size": "big", "rack": "r1"}}))
		Expect(s.writes().To("baremetalhosts")).To(HaveLen(2))
		s.expectQuietRestart()

		s.labelNamespace(`{"site": "ams"}`)
		s.expectStatus(site, "Applied matched=3")
		s.delete(bigMetal, racked, site)
		Expect(s.labels()).To(HaveEach(BeEmpty()))
	})

	It("counts as claimable what the Metal3 provider would pick, in its status and its metrics", func() {
		const meta = `{"metadata": {%q: {%q: "x"}}}`
		changes := []func(name string){
			func(name string) {
				s.patch(s.agent(name), `{"spec": {"consumerRef": {"kind": "Metal3Machine", "name": "m"}}}`)
			},
			func(name string) { s.patch(s.agent(name), meta, "annotations", "baremetalhost.metal3.io/paused") },
			func(name string) { s.patch(s.agent(name), meta, "annotations", "capm3.metal3.io/unhealthy") },
			func(name string) { s.patch(s.agent(name), meta, "annotations", "capi.metal3.io/unhealthy") },
			func(name string) {
				s.patch(s.agent(name), meta, "labels", "infrastructure.cluster.x-k8s.io/node-reuse")
			},
			func(name string) { s.patchStatus(s.agent(name), `{"errorMessage": "no power"}`) },
			func(name string) { s.setState(name, "deprovisioning") },
			func(name string) {
				s.patch(s.agent(name), `{"metadata": {"finalizers": ["baremetalhost.metal3.io"]}}`)
				DeferCleanup(func() { s.patch(s.agent(name), `{"metadata": {"finalizers": null}}`) })
				Expect(s.Client.Delete(s.ctx, s.agent(name))).To(Succeed())
			},
		}
		s.loadMetal(append(numberedAgents(len(changes), 32), agentSpec{Name: "older", CPUs: 32}, agentSpec{Name: "detached", CPUs: 32})...)
		s.setState("older", "ready")
		s.patch(s.agent("detached"), meta, "annotations", "baremetalhost.metal3.io/detached")
		s.apply(metalCPUs)
		_, metric := s.startMonitored()
		s.expectStatus(metalCPUs, "Applied matched=10")
		for i, change := range changes {
			change(fmt.Sprint("host-", i))
			Eventually(metric).WithArguments(`agent_classifier_rule_claimable_agents{rule="cpus",rule_namespace=""}`).
				Should(BeEquivalentTo(9-i), "after change %d", i)
		}
		Eventually(func() []v1beta1.ValueCount { return s.clusterStatus(metalCPUs).Values }).
			Should(Equal([]v1beta1.ValueCount{{Value: "32", Count: 10, Claimable: 2}}))
		Expect(metric(`agent_classifier_label_writes_total{result="success"}`)).To(BeEquivalentTo(10))
	})

	It("is held after an edit that is too wide, or that reads an Agent's field, until it is approved or mended", func() {
		rule := bigMetal
		rule.MaxChanged = "1"
		s.loadMetal(agentSpec{Name: "a", CPUs: 32}, agentSpec{Name: "b", CPUs: 8}, agentSpec{Name: "c", CPUs: 8})
		s.patch(s.agent("b"), `{"spec": {"consumerRef": {"kind": "Metal3Machine", "name": "m"}}}`)
		s.apply(rule)
		s.start()
		s.expectStatus(rule, "Applied matched=1")
		s.apply(rule.withQuery(".memory.physicalBytes > 0"))
		s.expectStatus(rule, "UnknownField matched=1 UnknownField")
		s.apply(rule.withQuery("true"))
		s.expectStatus(rule, "TooManyChanges matched=1")
		Expect(s.message(rule, "Ready")).To(And(ContainSubstring("2 of 3 BareMetalHosts, 1 of them claimed"), Not(MatchRegexp(`\bAgents?\b`))))
		Expect(s.labels()).To(Equal(labelsByAgent{"a": big, "b": {}, "c": {}}))
		s.followAdvice(s.message(rule, "Ready"))
		s.expectStatus(rule, "Applied matched=3")
	})

	It("gives way to a pin and to a person's value, which prune leaves too", func() {
		const own = testhub.OwnPrefix + "cpus"
		pinnable, owned := bigMetal, metalCPUs
		pinnable.Overridable, owned.Key = true, own
		s.loadMetal(agentSpec{Name: "plain", CPUs: 32}, agentSpec{Name: "pinned", CPUs: 32, Pins: labelSet{"size": "tiny"}},
			agentSpec{Name: "by-hand", CPUs: 32, Labels: labelSet{own: "many"}, Pins: labelSet{"size": "not legal"}})
		s.apply(pinnable, owned)
		s.start()
		s.expectStatus(pinnable, "Applied matched=2 shadowed=1")
		s.expectStatus(owned, "Applied matched=2 shadowed=1 ForeignValue")
		Eventually(s.events).WithArguments(s.agent("by-hand")).Should(ConsistOf(HavePrefix("Warning PinIgnored: ")))

		s.controller.Kill()
		Expect(s.hub.cli("", "prune", "--labels", "--yes").Stdout).To(ContainSubstring("from 3 BareMetalHosts"))
		Expect(s.labels()).To(Equal(labelsByAgent{"plain": {}, "pinned": {"size": "tiny"}, "by-hand": {own: "many"}}))
		Expect(s.storedHost("plain").GetAnnotations()).To(BeEmpty())
	})

	It("says why it waits for a host whose details cannot be read", func() {
		s.loadMetal(agentSpec{Name: "a", CPUs: 32})
		s.patchStatus(s.agent("a"), `{"hardware": {"cpu": null, "hostname": "localhost"}}`)
		s.apply(metalCPUs)
		s.start()
		s.expectStatus(metalCPUs, "Applied")
		Expect(s.message(metalCPUs, "Ready")).To(HaveSuffix("on 1 BareMetalHost whose hardware details are empty or unreadable."))
	})

	It("from the recipes gives what the true hardware calls for, beside the Agents' recipes", func() {
		fleet, want := synthetic.Fleet(4, 21), labelsByAgent{}
		for _, host := range fleet {
			want[host.Name] = host.Metal3RecipeLabels()
		}
		s.loadMetalFleet(fleet)
		s.hub.loadFleet(s.namespace, fleet[:1])
		recipes := s.kubectl("", "kustomize", testhub.Path("config/samples-metal3"))
		s.kubectl(recipes+"---\n"+s.kubectl("", "kustomize", testhub.Path("config/samples")), "create", "-f", "-")
		s.start()
		s.expectLabels(want)
		s.ofAgents().expectLabels(labelsByAgent{fleet[0].Name: fleet[0].RecipeLabels()})
		Eventually(func() []string {
			return strings.Fields(s.kubectl(recipes, "get", "-f", "-", "-o", `jsonpath={.items[*].status.conditions[?(@.status=="True")].type}`))
		}).Should(And(HaveEach("Ready"), HaveLen(strings.Count(recipes, "apiVersion:"))))
		must(s.Run(s.ctx, recipes, binary, "check", "--strict", "-f", "-"))
	})
}
