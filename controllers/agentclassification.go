package controllers

import (
	"context"
	"fmt"
	"time"

	conditionsv1 "github.com/openshift/custom-resource-status/conditions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/events"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/admit"
	"github.com/agent-classifier/agent-classifier/internal/apiclient"
	"github.com/agent-classifier/agent-classifier/internal/ledger"
	"github.com/agent-classifier/agent-classifier/internal/query/lint"
	"github.com/agent-classifier/agent-classifier/internal/status"
)

const (
	// gather lets one reconcile cover the changes that come together.
	gather = 20 * time.Millisecond
	// pace is the least time between two writes of a rule's counts, and the most that a new rule goes without a status.
	pace = time.Second
)

// AgentClassificationReconciler keeps the status and the finalizer of every rule, namespaced or cluster-wide.
type AgentClassificationReconciler struct {
	State *State

	recorder events.EventRecorder
	memories memories
}

// +kubebuilder:rbac:groups=agent-install.openshift.io,resources=agentclassifications;clusteragentclassifications,verbs=patch
// +kubebuilder:rbac:groups=agent-install.openshift.io,resources=agentclassifications/status;clusteragentclassifications/status,verbs=patch

// SetupWithManager adds the reconciler to the manager.
func (r *AgentClassificationReconciler) SetupWithManager(mgr ctrl.Manager) error {
	r.recorder = mgr.GetEventRecorder(v1beta1.FieldManager)
	return r.State.addController(mgr, "agent-classifier-rules", r, func(q queue) {
		r.State.ledger.WakeRules(func(id types.NamespacedName) { q.AddAfter(ctrl.Request{NamespacedName: id}, gather) })
	})
}

// Reconcile makes at most one write to a rule; seeing that write wakes the rule for the next.
func (r *AgentClassificationReconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	report, exists := r.State.ledger.Report(request.NamespacedName)
	if !exists {
		r.memories.forget(request.NamespacedName)
		return ctrl.Result{}, nil
	}
	memory := r.memories.of(report)
	if memory.replaced == report.Object.GetResourceVersion() {
		return ctrl.Result{}, nil
	}

	rule := report.Object.DeepCopyObject().(v1beta1.Classification) //nolint:forcetypeassert // A copy has its original's type.
	var wait time.Duration
	var err error
	if setFinalizer(rule, report) {
		err = r.State.client.PatchFinalizers(ctx, rule)
	} else {
		wait, err = r.updateStatus(ctx, rule, report, memory)
	}
	switch {
	case apierrors.IsConflict(err):
		return ctrl.Result{RequeueAfter: lostRaceRetry}, nil
	case err != nil && !isGone(err):
		return ctrl.Result{}, fmt.Errorf("updating the rule: %w", err)
	case rule.GetResourceVersion() != report.Object.GetResourceVersion():
		memory.replaced = report.Object.GetResourceVersion()
	}
	return ctrl.Result{RequeueAfter: wait}, nil
}

// setFinalizer reports whether it had to change the rule.
func setFinalizer(rule v1beta1.Classification, report ledger.Report) bool {
	if !report.Rule.Deleting {
		return controllerutil.AddFinalizer(rule, v1beta1.Finalizer)
	}
	return report.Applied && len(report.Refusals) == 0 && controllerutil.RemoveFinalizer(rule, v1beta1.Finalizer)
}

// updateStatus writes the status if our own result has changed, or says how long to wait before it may.
func (r *AgentClassificationReconciler) updateStatus(
	ctx context.Context, rule v1beta1.Classification, report ledger.Report, memory *memory,
) (time.Duration, error) {
	if !report.Applied && !report.Stopped && memory.generation == rule.GetGeneration() {
		return 0, nil
	}
	result, err := r.result(ctx, report)
	if err != nil || result.Equal(memory.result) {
		return 0, err
	}
	if memory.needsWrite(result, rule.GetStatus()) {
		if wait := memory.tooSoon(result); wait > 0 {
			return wait, nil
		}
		if err := r.State.client.PatchStatus(ctx, rule, patchOf(result, rule.GetStatus())); err != nil {
			return 0, err
		}
		memory.written = time.Now()
		r.announce(report, memory.troubles, result)
	}
	memory.remember(result, rule.GetStatus())
	return 0, nil
}

func (r *AgentClassificationReconciler) result(ctx context.Context, report ledger.Report) (status.Result, error) {
	if !report.Applied {
		return status.Of(report, nil), nil
	}
	knowledge := lint.Knowledge{Schema: r.State.schema.Load(), Anywhere: report.Anywhere, InScope: report.InScope}
	findings, err := admit.Inspect(ctx, r.State.pool, report.Rule, knowledge)
	return status.Of(report, findings), err
}

// patchOf keeps other writers' conditions, and the times of those that have not changed.
func patchOf(result status.Result, stored *v1beta1.AgentClassificationStatus) apiclient.StatusPatch {
	patch := apiclient.StatusPatch{ObservedGeneration: result.Generation, Conditions: stored.Conditions}
	for _, condition := range result.Conditions {
		conditionsv1.SetStatusConditionNoHeartbeat(&patch.Conditions, condition)
	}
	if result.Complete {
		patch.MatchedCount, patch.ErrorCount, patch.ShadowedCount = &result.Matched, &result.Failing, &result.Shadowed
	}
	return patch
}
