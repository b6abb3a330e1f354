package controllers

import (
	"context"
	"errors"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/agent-classifier/agent-classifier/internal/apiclient"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/hosts"
	"github.com/agent-classifier/agent-classifier/internal/rules"
	"github.com/agent-classifier/agent-classifier/internal/tally"
)

// AgentLabelReconciler gives each host the labels that the rules decide, in one patch.
type AgentLabelReconciler struct {
	State *State

	target classify.Target
}

// SetupWithManager adds the reconciler to the manager.
func (r *AgentLabelReconciler) SetupWithManager(mgr ctrl.Manager) error {
	var errs []error
	for _, l := range r.State.lanes {
		errs = append(errs, l.addController(mgr, l.controller("labels"), l.labelQueue, &AgentLabelReconciler{State: r.State, target: l.target}))
	}
	return errors.Join(errs...)
}

// Reconcile decides one host's labels and writes those that differ.
func (r *AgentLabelReconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	return r.State.lanes[r.target].inView(ctx, func(ctx context.Context, v *view) (ctrl.Result, error) {
		if err := v.watches.Wait(ctx); err != nil {
			return ctrl.Result{}, err
		}
		attempt, ok := v.decide(request.NamespacedName)
		if !ok {
			return ctrl.Result{}, nil
		}
		return v.label(ctx, attempt)
	})
}

// decide reports false for a host that is gone, or that will be woken once its rules or its verdicts are there.
func (v *view) decide(id types.NamespacedName) (tally.Attempt, bool) {
	host, set := v.hosts.Begin(id), v.rules.InForce(id.Namespace)
	if host == nil || set == nil {
		return tally.Attempt{}, false
	}
	a := tally.Attempt{Host: host, Candidates: set.Candidates(id.Namespace), Ballots: v.ballots(set, host)}
	if classify.Pending(host, a.Ballots) {
		v.wakeHost(id, false)
		return a, false
	}
	if set.CanDecide(id.Namespace) {
		a.Decision = classify.Decide(host, a.Ballots)
	}
	return a, true
}

func (v *view) label(ctx context.Context, a tally.Attempt) (result ctrl.Result, _ error) {
	host, plan := a.Host, v.hosts.Plan(a.Host, a.Decision)
	a.Conceded, a.Disowned, a.Unrecorded = plan.Conceded, plan.Disowned, plan.Unrecorded
	if len(plan.Conceded)+len(plan.Disowned) > 0 {
		// A contest ends with time too.
		result.RequeueAfter = hosts.FightWindow
	}
	if plan.Needed() {
		version, err := v.client.PatchLabels(ctx, v.target.String(), host.ID(), host.ResourceVersion, plan.Changes.Patch(), new(plan.Record.String()))
		if countWrite(err); err != nil {
			return v.writeFailed(ctx, a, err)
		}
		host = host.After(plan.Write, version)
		ctrl.LoggerFrom(ctx).Info("Wrote labels", "changes", plan.Changes.String())
		v.reportHardware(ctx, host, plan)
	}
	ignored := v.hosts.Finish(host, a.Decision, plan.Write)
	v.tally.Enter(host, a.Entries())
	v.reportIgnoredPins(ctx, host, ignored)
	return result, nil
}

func (v *view) writeFailed(ctx context.Context, a tally.Attempt, err error) (ctrl.Result, error) {
	switch a.Refusal = apiclient.Refusal(err, a.Host.Name); {
	case apierrors.IsConflict(err):
		// The version that won wakes the Agent when it is seen, unless a restore has put it behind the watch.
		if v.hosts.Overtaken(a.Host) >= rules.MaxSilence && v.isBehindOn(ctx, a.Host) {
			v.reread(fmt.Errorf("the watch does not bring the stored version of the %s %s", v.target, a.Host.ID()))
		}
		return ctrl.Result{RequeueAfter: rules.MaxSilence}, nil
	case apiclient.IsGone(err):
		// It is not forgotten, since a Namespace that was removed by force can come back with its Agents.
		v.tally.Enter(a.Host, tally.Attempt{Candidates: a.Candidates}.Entries())
		return ctrl.Result{RequeueAfter: rules.MaxSilence}, nil
	case a.Refusal != "":
		v.hosts.Refused(a.Host)
		v.tally.Enter(a.Host, a.Entries())
		err = errors.New(a.Refusal)
	}
	return ctrl.Result{}, fmt.Errorf("writing labels: %w", err)
}

// isBehindOn tells a version that the watch has missed from a webhook that refuses with a conflict.
func (v *view) isBehindOn(ctx context.Context, host *classify.Host) (behind bool) {
	kind := apiclient.Hosts(v.target.String()).Named(host.Name)
	_, _ = kind.Each(ctx, v.client, host.Namespace, metav1.ListOptions{}, func(stored *metav1.PartialObjectMetadata) {
		behind = stored.ResourceVersion != host.ResourceVersion
	})
	return behind
}
