package controllers

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/agent-classifier/agent-classifier/internal/classify"
)

// grace is how long labelling has to be stopped before that is reported.
const grace = 5 * time.Second

// stall says what has stopped labelling in any scope, if anything has.
func (v *view) stall() string {
	if v.exhausted.Load() {
		return "the hub has to be read again and again: " + context.Cause(v.ctx).Error()
	}
	outage, _ := v.watches.Outage(grace)
	return cmp.Or(append([]string{outage}, slices.Sorted(maps.Values(v.rules.Stalls(grace)))...)...)
}

func (v *view) health() error {
	if cause := v.stall(); cause != "" {
		return errors.New("labelling has stopped: " + cause)
	}
	if !v.watches.Read() {
		return errNotRead
	}
	return nil
}

// stallIn is the stall that the rules of a scope are to report.
func (v *view) stallIn(scope string) string {
	if stalls := v.stalls.Load(); stalls != nil {
		return cmp.Or((*stalls)[classify.Everywhere], (*stalls)[scope])
	}
	return ""
}

// reportStalls wakes the rules whose scope has stalled or recovered. An API server that is away altogether cannot be
// told, and would only be met on its return with two writes for every rule.
func (v *view) reportStalls() {
	last := map[string]string{}
	wait.UntilWithContext(v.ctx, func(ctx context.Context) {
		stalls := v.rules.Stalls(grace)
		if outage, answering := v.watches.Outage(grace); outage != "" && answering {
			stalls[classify.Everywhere] = outage
		} else if outage != "" {
			return
		}
		if maps.Equal(stalls, last) {
			return
		}
		log.FromContext(ctx).Info("What stops labelling has changed", "causeByNamespace", stalls)
		v.stalls.Store(&stalls)
		for _, seen := range v.rules.All() {
			if scope := seen.Rule.Namespace; stalls[scope] != last[scope] || stalls[classify.Everywhere] != last[classify.Everywhere] {
				v.rulesQueue.Add(ctrl.Request{NamespacedName: seen.Rule.ID()})
			}
		}
		last = stalls
	}, grace/10)
}
