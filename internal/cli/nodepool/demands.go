package nodepool

import (
	"k8s.io/apimachinery/pkg/labels"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
)

// Demand is one thing that a pool asks of a host.
type Demand struct {
	// About is namespace, label, approval, condition or owner.
	About string `json:"about"`
	Text  string `json:"text"`
	Met   bool   `json:"met"`
	// Detail is what the host has instead, or is about to have.
	Detail string `json:"detail,omitempty"`
}

// Demands holds a host, as it is now, against all that the pool asks. decided is its labels once the rules are applied.
func (p *Pool) Demands(namespace string, claim v1beta1.Claim, now, decided labels.Set) []Demand {
	var demands []Demand
	ask := func(about, text string, met bool, otherwise string) {
		if met {
			otherwise = ""
		}
		demands = append(demands, Demand{About: about, Text: text, Met: met, Detail: otherwise})
	}
	if p.AgentNamespace != "" {
		ask("namespace", "is in the namespace "+p.AgentNamespace, p.reaches(namespace), "it is in "+namespace)
	}
	requirements, _ := p.selector.Requirements()
	for _, requirement := range requirements {
		demands = append(demands, labelDemand(requirement, now, decided))
	}
	ask("approval", "is approved", claim.Approved, "spec.approved is not true")
	ask("condition", "is connected", claim.Connected, "the condition Connected is not True")
	ask("condition", "is validated", claim.Validated, "the condition Validated is not True")
	ask("condition", "is not bound to a cluster", claim.Unbound, "the condition Bound is not False")
	ask("owner", "has no other owner", !now.Has(v1beta1.MachineRefLabel),
		"it has the label "+v1beta1.MachineRefLabel+"="+now[v1beta1.MachineRefLabel])
	return demands
}

func labelDemand(requirement labels.Requirement, now, decided labels.Set) Demand {
	d := Demand{About: "label", Text: "matches " + requirement.String(), Met: requirement.Matches(now)}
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
