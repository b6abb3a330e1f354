package subsystem

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/util/sets"
)

var modelKeys = []string{"size", "rack", "class"}

// modelRun makes each random change both to a hub and to the model.
type modelRun struct {
	model

	random *rand.Rand
	sites  [2]*scene
	// serial makes names new, so that nothing is created while its namesake is still being deleted.
	serial int
	// key is the one whose rules and pins change in this round, and touched has the Agents that changed in it.
	key     string
	touched sets.Set[string]
}

func modelPick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

func (r *modelRun) coin() bool { return r.random.IntN(2) == 0 }

func (r *modelRun) cpus() int { return modelPick(r.random, 2, 4, 8, 16) }

func (r *modelRun) newName(kind string) string {
	r.serial++
	return fmt.Sprintf("%s-%c%d", kind, 'a'+r.random.IntN(26), r.serial)
}

func (r *modelRun) addAgent() {
	name, a := r.newName("agent"), &modelAgent{site: r.random.IntN(2), cpus: modelPick(r.random, 0, r.cpus(), r.cpus()), pins: labelSet{}}
	r.agents[name] = a
	r.touched.Insert(name)
	r.sites[a.site].load(agentSpec{Name: name, CPUs: a.cpus})
}

func (r *modelRun) changeAgent() {
	name := modelPick(r.random, slices.Sorted(maps.Keys(r.agents))...)
	a := r.agents[name]
	s := r.sites[a.site]
	switch choice := r.random.IntN(5); {
	case choice == 0:
		Expect(s.Client.Delete(s.ctx, s.agent(name))).To(Succeed())
		delete(r.agents, name)
		r.addAgent()
	case choice == 1 && !a.wiped && a.cpus > 0:
		a.wiped = true
		r.touched.Insert(name)
		s.wipeLabels(name)
	case choice == 2 && a.cpus > 0:
		a.pins[r.key] = modelPick(r.random, "pinned", "-")
		s.patch(s.agent(name), `{"metadata": {"annotations": {%q: %q}}}`, pinPrefix+r.key, a.pins[r.key])
	case choice == 3 && a.pins[r.key] != "":
		delete(a.pins, r.key)
		s.patch(s.agent(name), `{"metadata": {"annotations": {%q: null}}}`, pinPrefix+r.key)
	default:
		a.cpus = r.cpus()
		r.touched.Insert(name)
		s.setInventory(agentSpec{Name: name, CPUs: a.cpus})
	}
}

func (r *modelRun) moveNamespace() {
	site := r.random.IntN(2)
	r.labs[site] = !r.labs[site]
	r.sites[site].labelNamespace(map[bool]string{true: `{"lab": "true"}`, false: `{"lab": null}`}[r.labs[site]])
	for name, a := range r.agents {
		if a.site == site {
			r.touched.Insert(name)
		}
	}
}

func (r *modelRun) addRule() {
	rule := &modelRule{name: r.newName("rule"), key: r.key, value: modelPick(r.random, "x", "y"), site: r.random.IntN(2), cluster: r.coin()}
	if rule.cluster && r.coin() {
		rule.value = ""
	}
	r.rules[rule.name] = rule
	r.edit(rule)
}

func (r *modelRun) edit(rule *modelRule) {
	rule.least, rule.failsOn, rule.allowsPin = r.cpus(), modelPick(r.random, 1, r.cpus()), r.random.IntN(4) > 0
	if rule.cluster {
		rule.priority, rule.avoidsLabs = modelPick[int32](r.random, -1, 0, 0, 1), r.coin()
	}
	r.sites[rule.site].apply(rule.spec())
}

func (r *modelRun) changeRule() {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(r.rules)), func(name string) bool { return r.rules[name].key != r.key })
	if len(names) == 0 {
		r.addRule()
		return
	}
	rule := r.rules[modelPick(r.random, names...)]
	s := r.sites[rule.site]
	if r.coin() {
		r.edit(rule)
		return
	}
	delete(r.rules, rule.name)
	modelPick(r.random, s.deleteByForce, func(spec ruleSpec) { s.beginDeleting(spec) })(rule.spec())
}

// round makes some changes, with the controller killed among them or not, and checks where the hub ends up.
func (r *modelRun) round() {
	s := r.sites[0]
	r.key, r.touched = modelPick(r.random, modelKeys...), sets.New[string]()
	history := s.record()
	for range 8 {
		modelPick(r.random, r.addRule, r.addRule, r.changeRule, r.changeRule, r.changeRule,
			r.changeAgent, r.changeAgent, r.changeAgent, r.moveNamespace, s.restart)()
		// Uneven pauses let the next change, or kill, land in any phase of the work that this one caused.
		time.Sleep(time.Duration(modelPick(r.random, 0, 0, 10, 50, 210, 230)) * time.Millisecond)
	}
	r.expectAgreement()

	for name, sequence := range history() {
		for _, key := range modelKeys {
			if key != r.key && !r.touched.Has(name) {
				Expect(sequence).To(HaveEach(WithTransform(func(set labelSet) string { return set[key] }, Equal(sequence[0][key]))),
					"nothing that decides %s on %s changed", key, name)
			}
		}
	}
}

func (r *modelRun) expectAgreement() {
	s := r.sites[0]
	Eventually(func() []string {
		names := s.kubectl("", "get", "agentclassifications,clusteragentclassifications", "-A", "-o", "jsonpath={.items[*].metadata.name}")
		return slices.DeleteFunc(strings.Fields(names), isMarker)
	}).Should(ConsistOf(slices.Collect(maps.Keys(r.rules))))
	for _, rule := range r.rules {
		Eventually(r.sites[rule.site].status).WithArguments(rule.spec()).Should(MatchRegexp("^%s( [A-Z]|$)", r.status(rule)), rule.name)
	}
	s.expectLabels(r.labels())

	// The agreement must not be a passing one.
	for _, site := range r.sites {
		site.catchUp()
	}
	Expect(s.labels()).To(Equal(r.labels()))
}

var _ = DescribeTable("A random sequence of edits and kills ends as the model says, and disturbs no other label",
	func(seed int) {
		s := newScene(sharedHub())
		run := &modelRun{
			model:  model{agents: map[string]*modelAgent{}, rules: map[string]*modelRule{}},
			random: rand.New(rand.NewPCG(uint64(seed), 0)), sites: [2]*scene{s, s.elsewhere()}, touched: sets.New[string](),
		}
		for range 16 {
			run.addAgent()
		}
		s.start()
		for round := range 6 {
			By(fmt.Sprint("round ", round), run.round)
		}
	},
	EntryDescription("with seed %d"),
	Entry(nil, 1),
	Entry(nil, 2),
)
