package fleet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/inventory"
)

// factsKind is that of the first object in a dump. No API server has it.
var factsKind = schema.GroupVersionKind{Group: strings.TrimSuffix(v1beta1.LabelPrefix, "/"), Version: "v1", Kind: "Dump"}

// facts are what a picture knows besides its objects: above all, whether one that it lacks is known not to exist.
type facts struct {
	Namespaces []string `json:"namespaces,omitempty"`
	Selector   string   `json:"selector"`
	Target     string   `json:"target,omitempty"`

	OnHub        bool      `json:"assistedServiceRunsRules"`
	RulesMissing bool      `json:"rulesMissing"`
	Pools        poolSight `json:"nodePools"`
	// A command gives only the warnings about the parts that it reads.
	RuleNotes []string `json:"ruleWarnings,omitempty"`
	PoolNotes []string `json:"poolWarnings,omitempty"`

	Schema *inventory.Schema `json:"inventorySchema"`
}

func (p *Picture) facts() facts {
	return facts{
		Namespaces: p.View.Namespaces, Selector: p.View.Selector.String(), Target: p.View.Target, OnHub: p.OnHub, RulesMissing: p.RulesMissing,
		Pools: p.poolSight, RuleNotes: p.notesOn[Rules], PoolNotes: p.notesOn[Pools], Schema: p.Schema,
	}
}

// reading keeps apart the notes that come of reading one part.
func (p *Picture) reading(part Parts, read func() error) error {
	before := len(p.Notes)
	err := read()
	p.notesOn[part] = append(p.notesOn[part], p.Notes[before:]...)
	return err
}

func (p *Picture) repeatNotes(part Parts, notes []string) {
	_ = p.reading(part, func() error {
		for _, note := range notes {
			p.Notef("%s", note)
		}
		return nil
	})
}

// learn takes in the facts of some dumps, once their objects have been read. What any of them lacks is lacking.
func (p *Picture) learn(dumps []facts) error {
	if len(dumps) == 0 {
		return nil
	}
	p.RulesMissing, p.OnHub = false, false
	for _, f := range dumps {
		p.RulesMissing, p.OnHub, p.Schema = p.RulesMissing || f.RulesMissing, p.OnHub || f.OnHub, cmp.Or(p.Schema, f.Schema)
		if p.poolSight != poolsForbidden && p.poolSight != metal3Forbidden {
			p.poolSight = cmp.Or(f.Pools, p.poolSight)
		}
		selector, err := labels.Parse(f.Selector)
		if err != nil {
			return fmt.Errorf("the selector of a dump: %w", err)
		}
		if p.narrow(View{Namespaces: f.Namespaces, Selector: selector}); f.Target != "" && f.Target != p.View.Target {
			p.Notef("a dump holds only the hosts and rules of the target %s", f.Target)
		}
	}
	return nil
}

// narrow keeps a dump of a part of a hub from passing for the whole. Its view fills in what the flags leave open.
func (p *Picture) narrow(dumped View) {
	if !slices.ContainsFunc(p.Hosts, func(host *Host) bool { return !dumped.holds(host.Host) }) {
		if p.View.Namespaces == nil {
			p.View.Namespaces = dumped.Namespaces
		}
		if p.View.Selector.Empty() {
			p.View.Selector = dumped.Selector
		}
	}
	outside := p.View.Namespaces == nil || slices.ContainsFunc(p.View.Namespaces, func(name string) bool { return !dumped.Has(name) })
	if dumped.Namespaces != nil && outside || !dumped.Selector.Empty() && dumped.Selector.String() != p.View.Selector.String() {
		p.Notef("a dump holds only the Agents in %s", dumped)
	}
}
