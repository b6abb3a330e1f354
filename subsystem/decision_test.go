package subsystem

import (
	"cmp"
	_ "embed"
	"fmt"
	"maps"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"
)

//go:embed testdata/decisions.yaml
var decisionTable []byte

type decisionCase struct {
	agentSpec

	Case  string
	Bare  bool
	Rules []struct {
		ruleSpec

		Status, Says string
	}
	Want labelSet
}

// stage stores the case in a namespace of its own, to which it confines its cluster-wide rules.
func (c *decisionCase) stage(s *scene) {
	c.Name = s.namespace
	if !c.Bare && c.Inventory == "" {
		c.CPUs = 32
	}
	s.load(c.agentSpec)
	for i := range c.Rules {
		rule := &c.Rules[i].ruleSpec
		rule.Name = fmt.Sprintf("%s-%s", cmp.Or(rule.Name, fmt.Sprint(i)), s.namespace)
		rule.Namespaces = selectorFor("kubernetes.io/metadata.name", s.namespace)
		s.apply(*rule)
	}
}

var _ = Describe("The decision", Ordered, ContinueOnFailure, func() {
	var cases []decisionCase
	Expect(yaml.UnmarshalStrict(decisionTable, &cases)).To(Succeed())
	scenes := make([]*scene, len(cases))
	var s *scene

	BeforeAll(func() {
		s = newScene(sharedHub())
		for i := range cases {
			scenes[i] = s.elsewhere()
			cases[i].stage(scenes[i])
		}
		s.start()
		// No rule has a result before all of its Agents have been decided, and the cluster-wide ones have every Agent.
		for i, c := range cases {
			for _, rule := range c.Rules {
				Eventually(scenes[i].status).WithArguments(rule.ruleSpec).ShouldNot(MatchRegexp("^(no status|Progressing)"))
			}
		}
	})

	for i := range cases {
		It(cases[i].Case, func() {
			c, s := cases[i], scenes[i]
			for _, rule := range c.Rules {
				Expect(s.status(rule.ruleSpec)).To(Equal(rule.Status), rule.Name)
				Expect(s.message(rule.ruleSpec, "Ready")).To(ContainSubstring(rule.Says))
			}
			want, writes := labelSet{}, 0
			maps.Copy(want, c.Want)
			if !maps.Equal(c.Labels, want) {
				writes = 1
			}
			Expect(s.labels()).Should(HaveKeyWithValue(c.Name, want))
			Expect(s.writes().To("agents").Named(c.Name)).To(HaveLen(writes))
		})
	}

	It("is the same after a restart, which writes nothing", func() {
		s.expectQuietRestart()
	})
})
