package controllers

import (
	"time"

	conditionsv1 "github.com/openshift/custom-resource-status/conditions/v1"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/rules"
)

// gather lets one reconcile of a rule cover the changes that come together.
const gather = 20 * time.Millisecond

func (v *view) wakeHost(id types.NamespacedName, urgent bool) {
	if v.active.Load() {
		v.evaluations.Put(job{lane: v.lane, host: id}, urgent)
	}
}

func (v *view) wakeRule(id types.NamespacedName) {
	if v.active.Load() {
		v.rulesQueue.AddAfter(ctrl.Request{NamespacedName: id}, gather)
	}
}

// wakeWarned wakes the rules whose status has a warning, which a field that no Agent had before may lift.
func (v *view) wakeWarned() {
	v.wakeRules(func(seen rules.Seen) bool {
		return conditionsv1.IsStatusConditionTrue(seen.Object.GetStatus().Conditions, v1beta1.QueryWarningsCondition)
	})
}

func (v *view) wakeRules(test func(rules.Seen) bool) {
	if !v.active.Load() {
		return
	}
	for _, seen := range v.rules.All() {
		if test(seen) {
			v.wakeRule(seen.Rule.ID())
		}
	}
}
