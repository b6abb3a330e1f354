// Package fleet reads one picture of a hub, from a cluster or from files: its Agents, rules, Namespaces and NodePools.
// It never writes, and runs no query.
package fleet

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/cli/nodepool"
	"github.com/agent-classifier/agent-classifier/internal/inventory"
)

// View is the part of a hub to look at.
type View struct {
	// Namespaces is nil for all.
	Namespaces []string
	// Selector chooses Agents.
	Selector labels.Selector
	// Target, unless empty, is the only kind of host. BareMetal asks for BareMetalHosts even beside Agents.
	Target    string
	BareMetal bool
}

// Has reports whether a namespace is in view. Cluster-wide objects, which have none, are only if all namespaces are.
func (v View) Has(namespace string) bool {
	return v.Namespaces == nil || slices.Contains(v.Namespaces, namespace)
}

func (v View) holds(host *classify.Host) bool {
	return v.allows(host.Target) && v.Has(host.Namespace) && v.Selector.Matches(host.Labels)
}

// Reaches reports whether a rule can bear on an Agent in view.
func (v View) Reaches(rule *classify.Rule) bool {
	return v.allows(rule.Target) && (rule.ClusterWide() || v.Has(rule.Namespace))
}

func (v View) String() string {
	text := "any namespace"
	if v.Namespaces != nil {
		text = "namespace " + strings.Join(v.Namespaces, ", ")
	}
	if !v.Selector.Empty() {
		text += " with the labels " + v.Selector.String()
	}
	return text
}

// Picture is what a hub, or a set of files, holds.
type Picture struct {
	View View
	// Hosts are in the order of their kinds and IDs.
	Hosts      []*Host
	Noun       Noun
	Rules      map[types.NamespacedName]*classify.Rule
	Namespaces map[string]labels.Set
	// PoolSet has the pools, and what leads to them.
	PoolSet *nodepool.Set
	// Schema is that of the Agent CRD, if that was read.
	Schema *inventory.Schema
	// Reported has what is in force in the place of each rule whose status says that it is held.
	Reported []*classify.Rule
	// OnHub says that assisted-service is known to run the namespaced rules too.
	OnHub bool
	// RulesMissing says that the hub may have rules that are not in the picture.
	RulesMissing bool
	// Notes say where the picture falls short.
	Notes []string

	poolSight poolSight
	// lasting has the labels of each Namespace that no manifest of it would remove.
	lasting map[string]labels.Set
	notesOn map[Parts][]string
	// saved has the rules and the pools' objects, for a dump.
	saved map[savedID]Saved
}

// New makes an empty picture.
func New(view View) *Picture {
	return &Picture{
		View: view, Rules: map[types.NamespacedName]*classify.Rule{}, Namespaces: map[string]labels.Set{},
		Noun: NounOf(nil), PoolSet: nodepool.NewSet(), lasting: map[string]labels.Set{}, notesOn: map[Parts][]string{}, saved: map[savedID]Saved{},
	}
}

// Notef adds a note, unless the picture has it already.
func (p *Picture) Notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(p.Notes, note) {
		p.Notes = append(p.Notes, note)
	}
}

// SortedRules gives the rules in the order of their IDs.
func (p *Picture) SortedRules() []*classify.Rule {
	return slices.SortedFunc(maps.Values(p.Rules), func(a, b *classify.Rule) int { return classify.CompareIDs(a.ID(), b.ID()) })
}

// WithSurroundings gives the picture as it is once the Namespaces, NodePools and HostedClusters of another are applied.
func (p *Picture) WithSurroundings(applied *Picture) *Picture {
	next := *p
	next.Namespaces, next.PoolSet = maps.Clone(p.Namespaces), p.PoolSet.With(applied.PoolSet)
	for name, set := range applied.Namespaces {
		next.Namespaces[name] = labels.Merge(p.lasting[name], set)
	}
	next.Notes = slices.Concat(applied.Notes, p.Notes)
	return &next
}

// CheckNamespaces fails if a rule's selector needs the labels of a Namespace that the picture lacks.
func (p *Picture) CheckNamespaces(set *classify.RuleSet) error {
	for _, host := range p.Hosts {
		if rules := set.In(classify.Everywhere); !set.CanDecide(host.Namespace) {
			rule := rules[slices.IndexFunc(rules, (*classify.Rule).NeedsNamespace)]
			return fmt.Errorf("%s %s has a namespaceSelector, but the labels of the Namespace %s are not in the files "+
				"or may not be read: give that Namespace in a file, with -f", rule.Kind(), rule.Name, host.Namespace)
		}
	}
	return nil
}
