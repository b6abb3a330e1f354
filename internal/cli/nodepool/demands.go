package nodepool

import (
	"k8s.io/apimachinery/pkg/labels"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
)

// What a Demand can be about.
const (
	AboutNamespace = "namespace"
	AboutLabel     = "label"
	AboutOwner     = "owner"
	AboutApproval  = "approval"
	AboutCondition = "condition"
)

// Demand is one thing that a pool asks of a host.
type Demand struct {
	About string `json:"about"`
	Text  string `json:"text"`
	Met   bool   `json:"met"`
	// Detail is what the host has instead, or is about to have.
	Detail string `json:"detail,omitempty"`
	// Cure says what a host that fails it is, and what would free it. A demand about a label has its Term instead.
	Cure string              `json:"-"`
	Term *labels.Requirement `json:"-"`
}

// Demands holds a host, as it is now, against all that the pool asks. decided is its labels once the rules are applied.
func (p *Pool) Demands(namespace string, claim v1beta1.Claim, now, decided labels.Set) []Demand {
	var demands []Demand
	ask := func(about, text string, met bool, otherwise, cure string) {
		if met {
			otherwise = ""
		}
		demands = append(demands, Demand{About: about, Text: text, Met: met, Detail: otherwise, Cure: cure})
	}
	if p.AgentNamespace != "" {
		ask(AboutNamespace, "is in the namespace "+p.AgentNamespace, p.reaches(namespace), "it is in "+namespace, "")
	}
	if p.Illegal != "" {
		ask(AboutLabel, "matches the selector", false, "the selector is illegal: "+p.Illegal, "shut out by an illegal selector: correct it")
	}
	for _, term := range p.Terms() {
		demands = append(demands, labelDemand(term, now, decided))
	}
	ask(AboutOwner, "has no other owner", !now.Has(v1beta1.MachineRefLabel),
		"it has the label "+v1beta1.MachineRefLabel+"="+now[v1beta1.MachineRefLabel], "claimed by a machine of no known pool: delete that machine")
	ask(AboutCondition, "is not bound to a cluster", claim.Unbound, "the condition Bound is not False",
		"not unbound: take out of its cluster, or see the condition Bound")
	ask(AboutApproval, "is approved", claim.Approved, "spec.approved is not true", "not approved: set spec.approved to true")
	ask(AboutCondition, "is connected", claim.Connected, "the condition Connected is not True", "disconnected: boot the discovery image")
	ask(AboutCondition, "is validated", claim.Validated, "the condition Validated is not True",
		"not validated: fix what the condition Validated names")
	return demands
}

func labelDemand(requirement labels.Requirement, now, decided labels.Set) Demand {
	d := Demand{About: AboutLabel, Term: &requirement, Text: "matches " + requirement.String(), Met: requirement.Matches(now)}
	state := func(set labels.Set) string {
		if value, ok := set[requirement.Key()]; ok {
			return `"` + value + `"`
		}
		return "no such label"
	}
	if d.Met != requirement.Matches(decided) {
		d.Detail = "it has " + state(now) + ", but the rules give it " + state(decided)
	} else if !d.Met {
		d.Detail = "it has " + state(now)
	}
	return d
}
