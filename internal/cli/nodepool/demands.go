package nodepool

import (
	"cmp"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/metal3"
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

type demands []Demand

func (ds *demands) ask(about, text string, met bool, otherwise, cure string) {
	if met {
		otherwise = ""
	}
	*ds = append(*ds, Demand{About: about, Text: text, Met: met, Detail: otherwise, Cure: cure})
}

// Demands holds a host of the pool's kind, with the labels now, against all that the pool asks. decided is its labels once
// the rules are applied.
func (p *Pool) Demands(host *classify.Host, now, decided labels.Set) []Demand {
	var ds demands
	if p.AgentNamespace != "" {
		ds.ask(AboutNamespace, "is in the namespace "+p.AgentNamespace, p.reaches(host), "it is in "+host.Namespace, "")
	}
	if p.Illegal != "" {
		ds.ask(AboutLabel, "matches the selector", false, "the selector is illegal: "+p.Illegal, "")
	} else if p.UnknownTemplate != "" {
		ds.ask(AboutLabel, "matches the selector", false, "the "+templateKind+" "+p.UnknownTemplate+" is not known", "")
	}
	for _, term := range p.Terms() {
		ds = append(ds, labelDemand(term, now, decided))
	}
	return append(ds, p.Standing(host)...)
}

// Standing gives the demands that are not about what the host is, but about whether it can be had.
func (p *Pool) Standing(host *classify.Host) []Demand {
	var ds demands
	if p.Target == classify.Agents {
		ds.ofAgent(host)
	} else {
		ds.ofBareMetalHost(*cmp.Or(host.Standing, &metal3.Standing{}), host.Labels[metal3.ReuseLabel], p)
	}
	return ds
}

func (ds *demands) ofAgent(host *classify.Host) {
	claim := host.Claim
	ds.ask(AboutOwner, "is not claimed", !host.Labels.Has(v1beta1.MachineRefLabel),
		"it has the label "+v1beta1.MachineRefLabel+"="+MachineOf(host), "claimed by a machine of no known pool: delete that machine")
	ds.ask(AboutCondition, "is not bound to a cluster", claim.Unbound, "the condition Bound is not False",
		"not unbound: take out of its cluster, or see the condition Bound")
	ds.ask(AboutApproval, "is approved", claim.Approved, "spec.approved is not true", "not approved: set spec.approved to true")
	ds.ask(AboutCondition, "is connected", claim.Connected, "the condition Connected is not True", "disconnected: boot the discovery image")
	ds.ask(AboutCondition, "is validated", claim.Validated, "the condition Validated is not True",
		"not validated: fix what the condition Validated names")
}

func (ds *demands) ofBareMetalHost(s metal3.Standing, reservation string, p *Pool) {
	ours := p.reserves(reservation)
	consumer, cure := cmp.Or(s.Consumer, &metal3.Consumer{}), "claimed by a machine of no known pool: delete that machine"
	if consumer.Kind != metal3MachineKind {
		// Such as the Machine of one of the cluster's own nodes.
		cure = "in use outside Cluster API: see spec.consumerRef"
	}
	ds.ask(AboutOwner, "is not claimed", s.Consumer == nil || ours, "its consumerRef is "+consumer.Kind+" "+consumer.Name, cure)
	ds.ask(AboutOwner, "is not reserved for another pool", reservation == "" || ours, "it is reserved for "+reservation,
		"reserved for "+reservation+": remove the label "+metal3.ReuseLabel)
	ds.ask(AboutCondition, "is not being deleted", !s.Deleting, "it has a deletionTimestamp", "being deleted: create it again")
	ds.ask(AboutCondition, "has no error", !s.Failed, "it has an errorMessage", "in error: fix what status.errorMessage names")
	paused, unhealthy := "the annotation "+metal3.Marks[0], "the annotation "+strings.Join(metal3.Marks[1:], " or ")
	ds.ask(AboutApproval, "is not paused", !s.Paused, "it has "+paused, "paused: remove "+paused)
	ds.ask(AboutApproval, "is not marked unhealthy", !s.Unhealthy, "it has "+unhealthy, "marked unhealthy: remove "+unhealthy)
	state := cmp.Or(s.State, "not known")
	ds.ask(AboutCondition, "is available", s.Available(), "its state is "+state, "not available: its state is "+state)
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
