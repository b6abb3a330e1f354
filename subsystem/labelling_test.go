package subsystem

import (
	"fmt"
	"maps"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/agent-classifier/agent-classifier/internal/synthetic"
	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

var _ = Describe("Labelling", func() {
	var s *scene
	BeforeEach(func() { s = newScene(sharedHub()) })

	It("has every label of a generation in place when kubectl wait returns", func() {
		s.load(append(numberedAgents(40, 32), agentSpec{Name: "little", CPUs: 4})...)
		s.elsewhere().load(agentSpec{Name: "stranger", CPUs: 32})
		s.start()
		find := func(rule ruleSpec) []string {
			s.kubectl(s.manifest(rule), "apply", "-f", "-")
			s.kubectl("", "wait", "--for=condition=Ready", "agentclassification/big", "--timeout=2m")
			return strings.Fields(s.kubectl("", "get", "agents", "-A", "-l", testhub.LabelPrefix+"size=big", "-o", "name"))
		}
		Expect(find(bigHosts)).To(HaveLen(40))
		Expect(find(bigHosts.withQuery(".cpu.count < 16"))).To(ConsistOf(HaveSuffix("/little")))
	})

	It("follows Agents as they come, change and go, with one write for each change", func() {
		s.apply(bigHosts)
		s.start()
		s.expectStatus(bigHosts, "Applied")

		s.load(agentSpec{Name: "a", CPUs: 32}, agentSpec{Name: "b", CPUs: 32})
		s.expectStatus(bigHosts, "Applied matched=2")
		s.setInventory(agentSpec{Name: "a", CPUs: 4})
		s.expectLabels(labelsByAgent{"a": {}, "b": {"size": "big"}})
		Expect(s.Client.Delete(s.ctx, s.agent("b"))).To(Succeed())
		s.expectStatus(bigHosts, "Applied")
		Expect(s.writes().To("agents")).To(HaveLen(3))
	})

	It("says that a rollout is in progress, and lets a new Agent go ahead of it", func() {
		s.load(numberedAgents(60, 32)...)
		lag := newLaggingProxy(s)
		release := lag.holdOnly(patchesOf("agents"))
		s.apply(bigHosts)
		s.start(lag.flag)
		s.expectStatus(bigHosts, "Progressing")
		s.load(agentSpec{Name: "new", CPUs: 32})
		Consistently(s.status, sceneLull).WithArguments(bigHosts).Should(Equal("Progressing"))
		release()
		s.expectStatus(bigHosts, "Applied matched=61")
		Expect(s.writes().To("agents")[:40]).To(ContainElement(HaveField("Name", "new")))
	})

	It("takes no late echo of its own writes for another writer's change", func() {
		s.load(agentSpec{Name: "a", CPUs: 32})
		lag := newLaggingProxy(s)
		s.start(lag.flag)
		s.catchUp()
		release := lag.hold("agents")
		for _, key := range []string{"size", "rack", "class"} {
			rule := ruleSpec{Name: key, Key: key}
			s.apply(rule)
			s.expectStatus(rule, "Applied matched=1")
		}
		s.hub.resetWrites()
		release()
		s.expectNoWrites()
	})

	Context("a varied fleet of full-size Agents", func() {
		hosts := synthetic.Fleet(1, 20)

		// loadFleet stores the hosts with the labels that some rules give, and returns those.
		loadFleet := func(rules []synthetic.Rule) labelsByAgent {
			want := labelsByAgent{}
			for _, host := range hosts {
				want[host.Name] = synthetic.Labels(rules, host)
				agent, labels := host.Agent(s.namespace), withPrefix(testhub.LabelPrefix, want[host.Name])
				maps.Copy(labels, agent.GetLabels())
				agent.SetLabels(labels)
				Expect(s.Load(s.ctx, agent)).To(Succeed())
			}
			return want
		}
		applyAll := func(rules []synthetic.Rule) {
			objects := make([]*unstructured.Unstructured, len(rules))
			for i, rule := range rules {
				objects[i] = rule.Object(s.namespace)
			}
			s.hub.apply(objects...)
		}
		expectApplied := func(rules []synthetic.Rule) {
			for _, rule := range rules {
				matched := 0
				for _, host := range hosts {
					if rule.Matches(host) {
						matched++
					}
				}
				Eventually(s.status).WithArguments(ruleSpec{Name: rule.Name}).Should(MatchRegexp(`^Applied%s( [A-Z]|$)`, countsInLine(matched, 0, 0)))
			}
		}

		It("takes over 100 rules with no write to an Agent, and restarts with no write at all", func() {
			rules := synthetic.Rules(100)
			want := loadFleet(rules)
			applyAll(rules)
			s.start()
			expectApplied(rules)
			Expect(s.labels()).To(Equal(want))
			Expect(s.writes().To("agents")).To(BeEmpty())
			s.expectQuietRestart()
		})

		It("writes each Agent once for a burst of rules, and changes nothing in it but its labels and its record", func() {
			loadFleet(nil)
			allButOurs := func(name string) map[string]any {
				agent := synthetic.TinyAgent(s.namespace, name, "")
				Expect(s.Client.Get(s.ctx, client.ObjectKeyFromObject(agent), agent)).To(Succeed())
				for key := range testhub.Classification(agent) {
					unstructured.RemoveNestedField(agent.Object, "metadata", "labels", testhub.LabelPrefix+key)
				}
				unstructured.RemoveNestedField(agent.Object, "metadata", "annotations", hostRecord)
				agent.SetResourceVersion("")
				agent.SetManagedFields(nil)
				return agent.Object
			}
			before := map[string]map[string]any{}
			for _, host := range hosts {
				before[host.Name] = allButOurs(host.Name)
			}
			lag := newLaggingProxy(s)
			s.start(lag.flag)
			s.catchUp()

			// A busy machine could stretch kubectl's requests into several bursts, so the proxy sets their pace.
			rules := synthetic.Rules(20)
			release := lag.hold("agentclassifications")
			applyAll(rules)
			release()

			expectApplied(rules)
			labels := s.labels()
			for _, host := range hosts {
				Expect(labels[host.Name]).To(Equal(synthetic.Labels(rules, host)))
				Expect(allButOurs(host.Name)).To(Equal(before[host.Name]))
			}
			Expect(s.writes().To("agents")).To(HaveLen(len(hosts)))
		})

		It("writes nothing for status updates that leave the inventory alone", func() {
			rules := synthetic.Rules(5)
			loadFleet(rules)
			applyAll(rules)
			s.start()
			expectApplied(rules)
			s.hub.resetWrites()
			for i := range 60 {
				s.patchStatus(s.agent(hosts[i%len(hosts)].Name), fmt.Sprintf(
					`{"debugInfo": {"stateInfo": "step %d"}, "conditions": [{"type": "Connected", "status": "False"}]}`, i))
			}
			s.expectNoWrites()
		})
	})
})
