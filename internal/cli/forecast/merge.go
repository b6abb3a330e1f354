package forecast

import (
	"cmp"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/agent-classifier/agent-classifier/internal/classify"
)

// Action is what applying the manifests does to a rule.
type Action string

// The actions. Live is for a rule that the manifests do not mention.
const (
	Live      Action = "live"
	Unchanged Action = "unchanged"
	Create    Action = "create"
	Update    Action = "update"
	Delete    Action = "delete"
)

// Action says what becomes of one of the Rules.
func (f *Forecast) Action(rule *classify.Rule) Action {
	switch was := f.Effect.Was(rule); {
	case rule.Deleting:
		return Delete
	case was == nil:
		return Create
	case f.manifests.Rules[rule.ID()] == nil:
		return Live
	case unchanged(was.Stored(), rule.Stored()):
		return Unchanged
	default:
		return Update
	}
}

func unchanged(was, rule *classify.Rule) bool {
	return was.SameSpec(rule) && was.Token == rule.Token && was.Overridable == rule.Overridable && was.Approved() == rule.Approved()
}

// merge gives the live set as the manifests leave it.
func (f *Forecast) merge(live *classify.RuleSet) *classify.RuleSet {
	view := f.After.View
	populated, present := sets.New[string](), sets.New[classify.Target]()
	for _, host := range f.After.Hosts {
		populated.Insert(host.Namespace)
		present.Insert(host.Target)
	}
	var applied, pruned []*classify.Rule
	outside, idle, wide := sets.New[string](), sets.New[string](), false
	for _, rule := range f.manifests.SortedRules() {
		if view.Target != "" && view.Target != rule.Target.String() {
			f.After.Notef("left out the files' rules for %ss, as --target says", rule.Target)
			continue
		} else if !view.Reaches(rule) {
			outside.Insert(rule.Namespace)
			continue
		}
		f.noteAbsent(rule.Target, present)
		applied, wide = append(applied, f.stored(live, rule)), wide || rule.ClusterWide()
		if !rule.ClusterWide() && !populated.Has(rule.Namespace) {
			idle.Insert(rule.Namespace)
		}
	}
	for id, rule := range f.Before.Rules {
		if f.prune && f.manifests.Rules[id] == nil && view.Has(rule.Namespace) && f.manifests.View.Has(rule.Namespace) {
			pruned = append(pruned, rule)
		}
	}
	if outside.Len() > 0 {
		f.After.Notef("left out the files' rules in %s, since only %s is in view", list(outside), view)
	}
	if idle.Len() > 0 && populated.Len() > 0 {
		f.After.Notef("the files have rules in %s, where no Agent is in view; a rule without a namespace takes that of -n", list(idle))
	}
	if wide && view.Namespaces != nil {
		f.After.Notef("the files' cluster-wide rules also apply outside %s: -A shows all", view)
	}
	return live.Without(pruned...).With(applied...).WithNamespaces(f.After.Namespaces)
}

// noteAbsent says if no host of a rule's kind is in view.
func (f *Forecast) noteAbsent(target classify.Target, present sets.Set[classify.Target]) {
	if !present.Has(target) && target != classify.Agents {
		f.After.Notef("the files have rules for %ss, and none is in view", target)
	} else if !present.Has(target) && present.Len() > 0 {
		f.After.Notef("the files have rules for Agents, and only BareMetalHosts are in view: for those, a cluster-wide rule needs `target: BareMetalHost`")
	}
}

func list(namespaces sets.Set[string]) string { return strings.Join(sets.List(namespaces), ", ") }

// stored gives a rule of the manifests as the hub would store it.
func (f *Forecast) stored(live *classify.RuleSet, written *classify.Rule) *classify.Rule {
	rule, was := *written, f.Before.Rules[written.ID()]
	if rule.OnHub = f.Before.OnHub && !rule.ClusterWide(); was == nil || was.Deleting {
		rule.UID, rule.Created, rule.Stopped = "new", time.Time{}, false
		return &rule
	}
	if was.Key != rule.Key || was.Value != rule.Value || was.Computed() != rule.Computed() {
		f.After.Notef("%s changes its labelKey or labelValue, which admission refuses: delete it first, or rename it", rule.Title())
	}
	// Only a new spec gets another chance.
	rule.UID, rule.Created, rule.Stopped = was.UID, was.Created, was.Stopped && was.SameSpec(written)
	rule.Approval = cmp.Or(rule.Approval, was.Approval)
	if unchanged(was, &rule) {
		return live.Live(rule.ID())
	}
	if rule.SameLineage(was) {
		rule.LastGood = was.LastGood
	}
	return &rule
}
