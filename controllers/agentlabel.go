package controllers

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"github.com/agent-classifier/agent-classifier/internal/ledger"
	"github.com/agent-classifier/agent-classifier/internal/printable"
)

const (
	// lostRaceRetry is a backstop: the version that won a race wakes the Agent, or the rule, when it is seen.
	lostRaceRetry = 2 * time.Second
	maxRefusal    = 240
)

// AgentLabelReconciler gives each Agent the labels that the rules decide, in one patch.
type AgentLabelReconciler struct {
	State *State
}

// +kubebuilder:rbac:groups=agent-install.openshift.io,resources=agents,verbs=patch
// +kubebuilder:rbac:groups="",resources=namespaces,verbs=get

// SetupWithManager adds the reconciler to the manager.
func (r *AgentLabelReconciler) SetupWithManager(mgr ctrl.Manager) error {
	return r.State.addController(mgr, "agent-classifier-labels", r, func(q queue) {
		r.State.ledger.WakeAgents(func(id types.NamespacedName, urgent bool) {
			priority := handler.LowPriority
			if urgent {
				priority = 0
			}
			q.AddWithOpts(priorityqueue.AddOpts{Priority: &priority}, ctrl.Request{NamespacedName: id})
		})
	})
}

// Reconcile decides one Agent's labels and writes those that differ.
func (r *AgentLabelReconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	task, err := r.evaluate(ctx, request.NamespacedName)
	switch {
	case task == nil || err != nil:
		return ctrl.Result{}, err
	case task.NamespaceUnknown:
		return ctrl.Result{}, r.abandonOrphan(ctx, task)
	case !r.State.ledger.Plan(task, time.Now()):
		return ctrl.Result{}, nil
	}
	host := task.Host
	if len(task.Changes) > 0 {
		host, err = r.State.client.PatchLabels(ctx, host, task.Changes)
		if countWrite(err); err != nil {
			return r.writeFailed(task, err)
		}
		ctrl.LoggerFrom(ctx).Info("Wrote labels", "changes", task.Changes.String())
	}
	r.reportIgnoredPins(ctx, host, r.State.ledger.Record(task, host, time.Now()))
	return ctrl.Result{RequeueAfter: task.Revisit}, nil
}

// evaluate gives no task for an Agent that is gone, or that the ledger will wake later.
func (r *AgentLabelReconciler) evaluate(ctx context.Context, id types.NamespacedName) (*ledger.Task, error) {
	if !r.State.ledger.EnterLane(id) {
		return nil, nil
	}
	defer r.State.ledger.LeaveLane(id.Namespace)
	task := r.State.ledger.Begin(id)
	if task == nil || task.NamespaceUnknown {
		return task, nil
	}
	if err := fillAndMeasure(ctx, r.State.pool, task); err != nil {
		return nil, fmt.Errorf("running queries: %w", err)
	}
	return task, nil
}

// abandonOrphan gives up an Agent whose Namespace was removed by force: it cannot be written, and would keep every
// cluster-wide rule from becoming ready. Any other Agent is woken when its Namespace is seen.
func (r *AgentLabelReconciler) abandonOrphan(ctx context.Context, task *ledger.Task) error {
	err := r.State.client.Get(ctx, types.NamespacedName{Name: task.Host.Namespace}, &corev1.Namespace{})
	if isGone(err) {
		r.State.ledger.Abandon(task)
		return nil
	}
	return err
}

func (r *AgentLabelReconciler) writeFailed(task *ledger.Task, err error) (ctrl.Result, error) {
	switch {
	case apierrors.IsConflict(err):
		return ctrl.Result{RequeueAfter: lostRaceRetry}, nil
	case isGone(err):
		r.State.ledger.Abandon(task)
		return ctrl.Result{}, nil
	case isRefusal(err):
		// Without the Agent's name, refusals group by cause.
		cause := strings.ReplaceAll(err.Error(), ` "`+task.Host.Name+`"`, "")
		r.State.ledger.RecordRefusal(task, printable.Line(cause, maxRefusal))
	}
	return ctrl.Result{Priority: new(handler.LowPriority)}, fmt.Errorf("writing labels: %w", err)
}

// isGone tells an object that does not exist from a server that does not know the path.
func isGone(err error) bool {
	return apierrors.IsNotFound(err) && !apierrors.IsUnexpectedServerError(err)
}

// isRefusal tells an answer about this write from a server that is busy or cannot be reached.
func isRefusal(err error) bool {
	status, answered := errors.AsType[*apierrors.StatusError](err)
	return answered && status.ErrStatus.Code != http.StatusTooManyRequests && status.ErrStatus.Code != http.StatusServiceUnavailable
}
