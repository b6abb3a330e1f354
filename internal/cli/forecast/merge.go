package forecast

import (
	"reflect"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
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

// Rule is a rule that takes part in a forecast.
type Rule struct {
	fleet.Rule

	Action Action
	// Was is its live version, if it has one.
	Was *fleet.Rule
}

func (f *Forecast) merge(manifests *fleet.Manifests, prune bool) {
	view := f.After.View
	populated := sets.New[string]()
	for _, host := range f.After.Hosts {
		populated.Insert(host.Namespace)
	}
	outside, idle, wide := sets.New[string](), sets.New[string](), false
	for _, rule := range manifests.SortedRules() {
		if !view.Reaches(rule.Rule) {
			outside.Insert(rule.Namespace)
			continue
		}
		f.apply(rule)
		wide = wide || rule.ClusterWide()
		if !rule.ClusterWide() && !populated.Has(rule.Namespace) {
			idle.Insert(rule.Namespace)
		}
	}
	for _, rule := range f.Before.SortedRules() {
		switch _, mentioned := manifests.Rules[rule.ID()]; {
		case mentioned:
		case rule.Deleting || prune && view.Has(rule.Namespace):
			f.remove(rule)
		default:
			f.add(rule, Live, &rule)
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
}

func list(namespaces sets.Set[string]) string { return strings.Join(sets.List(namespaces), ", ") }

// apply puts a rule of the manifests in the place of the live one of its name.
func (f *Forecast) apply(rule fleet.Rule) {
	was, exists := f.Before.Rules[rule.ID()]
	switch {
	case !exists:
		f.add(rule, Create, nil)
	case was.Deleting || was.Key != rule.Key || was.Value != rule.Value:
		f.remove(was)
		f.add(rule, Create, nil)
	case reflect.DeepEqual(was.Rule, rule.Rule):
		rule.Stopped = was.Stopped
		f.add(rule, Unchanged, &was)
	default:
		// Only a new generation gets another chance, and an annotation makes none.
		spec := *rule.Rule
		spec.Overridable = was.Overridable
		rule.Stopped = was.Stopped && reflect.DeepEqual(was.Rule, &spec)
		f.add(rule, Update, &was)
	}
	if exists && !was.Deleting && (was.Key != rule.Key || was.Value != rule.Value || was.Computed() != rule.Computed()) {
		f.After.Notef("%s changes its labelKey or labelValue, which admission refuses: delete it first, or rename it", fleet.Title(rule.Rule))
	}
}

func (f *Forecast) remove(was fleet.Rule) {
	rule, core := was, *was.Rule
	rule.Rule, core.Deleting = &core, true
	f.add(rule, Delete, &was)
}

func (f *Forecast) add(rule fleet.Rule, action Action, was *fleet.Rule) {
	r := &Rule{Rule: rule, Action: action, Was: was}
	f.Rules = append(f.Rules, r)
	f.byNamespace[r.Namespace] = append(f.byNamespace[r.Namespace], r)
	f.byCore[rule.Rule] = r
}
