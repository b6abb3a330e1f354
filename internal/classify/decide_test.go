package classify_test

import (
	"cmp"
	"os"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/yaml"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/classify"
)

const key = "size"

type ruleCase struct {
	Name, Value, Computes, Says    string
	Priority                       int32
	Cluster, Deleting, Overridable bool
	Yields                         bool
}

func (c ruleCase) ballot() classify.Ballot {
	rule := &classify.Rule{Name: c.Name, Key: key, Value: c.Value, Priority: c.Priority, Deleting: c.Deleting, Overridable: c.Overridable}
	if !c.Cluster {
		rule.Namespace = "pool"
	}
	if c.Computes != "" {
		rule.ValueQuery = "."
	}
	if c.Says == "held" {
		rule.Hold = &classify.Hold{Blank: true}
	}
	if c.Yields {
		rule.Hold = &classify.Hold{Reason: v1beta1.NotPortableReason}
	}
	verdict := map[string]classify.Verdict{
		"":      {Kind: classify.NoMatch},
		"match": {Kind: classify.Match, Computed: c.Computes},
		"error": {Kind: classify.Failed},
		"held":  {Kind: classify.Withheld},
		"waits": {Kind: classify.Waiting},
	}[c.Says]
	return classify.Ballot{Rule: rule, Verdict: verdict}
}

type decisionCase struct {
	Name, IgnoredPin      string
	Has, Pin, Wants       *string
	Written, NoInventory  bool
	Rules                 []ruleCase
	Holds, Shadowed, Tied []string
}

func (c decisionCase) host() *classify.Host {
	host := &classify.Host{Labels: labels.Set{key: "not ours"}}
	if c.Has != nil {
		host.Labels[v1beta1.LabelPrefix+key] = *c.Has
	}
	if c.Pin != nil {
		host.Pins = map[string]string{key: *c.Pin}
	}
	if c.Written {
		host.Written = []string{key}
	}
	if !c.NoInventory {
		host.Inventory = []byte(`{"hostname":"h"}`)
	}
	return host
}

func (c decisionCase) ballots() []classify.Ballot {
	ballots := make([]classify.Ballot, len(c.Rules))
	for i, rule := range c.Rules {
		ballots[i] = rule.ballot()
	}
	return ballots
}

func namesOf(s *classify.Settlement, test func(classify.Ballot) bool) []string {
	var names []string
	for _, ballot := range s.Ballots {
		if test(ballot) {
			names = append(names, ballot.Rule.Name)
		}
	}
	return names
}

var _ = Describe("the decision", func() {
	var cases []decisionCase
	data, err := os.ReadFile("testdata/decisions.yaml")
	Expect(err).NotTo(HaveOccurred())
	Expect(yaml.UnmarshalStrict(data, &cases)).To(Succeed())

	It("ignores a pin whose key only an annotation can have", func() {
		decision := classify.Decide(&classify.Host{Inventory: []byte(`{"hostname":"h"}`), Pins: map[string]string{"İD": "a", key: "small"}}, nil)
		Expect(decision.Changes().String()).To(Equal("size=small"))
		Expect(decision.Key("İD").IgnoredPin).To(ContainSubstring("not a legal label key"))
	})

	for _, c := range cases {
		It(c.Name, func() {
			decision := classify.Decide(c.host(), c.ballots())
			Expect(decision.Changes().Apply(c.host().Labels)).To(Equal(decisionCase{Has: c.Wants}.host().Labels))

			s := decision.Key(key)
			Expect(namesOf(s, s.Holds)).To(ConsistOf(c.Holds), "holds")
			Expect(namesOf(s, s.Shadows)).To(ConsistOf(c.Shadowed), "shadowed")
			Expect(namesOf(s, func(b classify.Ballot) bool { return s.TiedWith(b) != nil })).To(ConsistOf(c.Tied), "tied")
			Expect(s.IgnoredPin).To(MatchRegexp(cmp.Or(c.IgnoredPin, "^$")))
		})
	}
})
