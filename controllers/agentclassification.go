package controllers

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	conditionsv1 "github.com/openshift/custom-resource-status/conditions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/tools/events"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/admit"
	"github.com/agent-classifier/agent-classifier/internal/apiclient"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/rules"
	"github.com/agent-classifier/agent-classifier/internal/status"
)

// AgentClassificationReconciler keeps the status and the finalizer of every rule, namespaced or cluster-wide.
type AgentClassificationReconciler struct {
	State *State

	target   classify.Target
	recorder events.EventRecorder
}

// +kubebuilder:rbac:groups=agent-install.openshift.io,resources=agentclassifications;clusteragentclassifications,verbs=patch
// +kubebuilder:rbac:groups=agent-install.openshift.io,resources=agentclassifications/status;clusteragentclassifications/status,verbs=patch

// SetupWithManager adds the reconciler to the manager.
func (r *AgentClassificationReconciler) SetupWithManager(mgr ctrl.Manager) error {
	var errs []error
	for _, l := range r.State.lanes {
		own := &AgentClassificationReconciler{State: r.State, target: l.target, recorder: mgr.GetEventRecorder(v1beta1.FieldManager)}
		errs = append(errs, l.addController(mgr, l.controller("rules"), l.rulesQueue, own))
	}
	return errors.Join(errs...)
}

// Reconcile makes at most one successful write to a rule; seeing that write, or the one that beat it, wakes the rule again.
func (r *AgentClassificationReconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	return r.State.lanes[r.target].inView(ctx, func(ctx context.Context, v *view) (ctrl.Result, error) {
		seen, set := v.rules.Get(request.NamespacedName)
		refusals := v.retire(seen.Rule, set.Named(request.NamespacedName))
		if seen.Rule == nil {
			v.memories.forget(request.NamespacedName)
			return ctrl.Result{}, nil
		}
		facts, memory := v.factsOn(seen.Rule, set, refusals), v.memories.of(seen)
		if facts.Overruns >= classify.MaxOverruns {
			v.rules.Stop(facts.InForce)
			v.wakeRule(request.NamespacedName)
			return ctrl.Result{}, nil
		}
		if apiclient.Older(seen.Object.GetResourceVersion(), memory.version) {
			return ctrl.Result{}, nil
		}
		// A held spec may be on its way into status.inForce, which must not be put back meanwhile.
		retried := facts.InForce.Hold != nil && v.rules.InForce(seen.Rule.Namespace) != set
		if facts.Stall == "" && (retried || !v.watches.Whole()) {
			return ctrl.Result{RequeueAfter: time.Second}, nil
		}
		wait, err := r.write(ctx, v, seen, facts, memory)
		if err != nil && !apierrors.IsConflict(err) && !apiclient.IsGone(err) {
			return ctrl.Result{}, fmt.Errorf("updating the rule: %w", err)
		}
		return ctrl.Result{RequeueAfter: wait}, nil
	})
}

// retire forgets the versions in force that the stored rule has outlived, once their labels have gone.
// It gives the refusals that keep the others.
func (v *view) retire(stored *classify.Rule, inForce []*classify.Rule) (refusals []classify.Group) {
	for _, rule := range inForce {
		if !rule.Deleting || rule == stored {
			continue
		}
		summary := v.tally.Summary(rule)
		if refusals = append(refusals, summary.Groups[classify.Refusals]...); summary.Cleared() {
			v.rules.Forget(rule)
			v.hosts.EndFights(rule)
		}
	}
	return refusals
}

func (v *view) factsOn(rule *classify.Rule, set *classify.RuleSet, refusals []classify.Group) status.Facts {
	facts := status.Facts{Rule: rule, InForce: rule, Stall: v.stallIn(rule.Namespace), NoCRD: v.hostWatch.Absent()}
	if live := set.Live(rule.ID()); live != nil && live.Stored() == rule {
		facts.InForce = live
	}
	facts.Summary = v.tally.Summary(facts.InForce)
	if slices.Contains(set.Excess(rule.Namespace), rule) {
		facts.Complete, facts.Findings = true, []classify.Finding{classify.TooMany}
	}
	if len(facts.Groups[classify.Refusals]) == 0 {
		facts.Groups[classify.Refusals] = refusals
	}
	return facts
}

// write sets the rule's marks or, where they are right or refused, its status.
func (r *AgentClassificationReconciler) write(ctx context.Context, v *view, seen rules.Seen, facts status.Facts, m *memory) (time.Duration, error) {
	var refused error
	if rule := copyOf(seen.Object); facts.Stall == "" && setMarks(rule, facts) {
		refused = v.client.PatchMarks(ctx, rule)
		if facts.Unmarked = apiclient.Refusal(refused, rule.GetName()); facts.Unmarked == "" {
			m.version = rule.GetResourceVersion()
			return 0, refused
		}
	}
	wait, err := r.writeStatus(ctx, v, copyOf(seen.Object), facts, m)
	return wait, errors.Join(refused, err)
}

func copyOf(rule v1beta1.Classification) v1beta1.Classification {
	return rule.DeepCopyObject().(v1beta1.Classification) //nolint:forcetypeassert // A copy has its original's type.
}

// setMarks sets the finalizer and the marks of a held or stopped rule, and reports whether it had to change anything.
func setMarks(rule v1beta1.Classification, facts status.Facts) bool {
	if facts.Rule.Deleting {
		return facts.Cleared() && controllerutil.RemoveFinalizer(rule, v1beta1.Finalizer)
	}
	added, had := controllerutil.AddFinalizer(rule, v1beta1.Finalizer), rule.GetAnnotations()
	if !facts.Complete && !facts.InForce.Stopped && facts.InForce.Hold == nil {
		// What the marks say may yet turn out to hold.
		return added
	}
	held, stopped := facts.InForce.HeldMark(had[v1beta1.HeldAnnotation]), ""
	if facts.InForce.Stopped {
		stopped = facts.InForce.Version()
	}
	rule.SetAnnotations(labels.Set{v1beta1.HeldAnnotation: held, v1beta1.StoppedAnnotation: stopped})
	return added || held != had[v1beta1.HeldAnnotation] || stopped != had[v1beta1.StoppedAnnotation]
}

// writeStatus writes the status if that is due, or says how long to wait before it may be.
func (r *AgentClassificationReconciler) writeStatus(
	ctx context.Context, v *view, rule v1beta1.Classification, facts status.Facts, m *memory,
) (_ time.Duration, err error) {
	if facts.Complete && facts.Findings == nil && !facts.Rule.Deleting {
		reviewer := admit.Reviewer{Engine: v.engineFor(rule.GetNamespace(), "status"), Schema: v.schema.Load(), Anywhere: v.censuses()}
		if facts.Findings, err = reviewer.Inspect(ctx, facts.Rule, facts.Census); err != nil {
			return 0, err
		}
	}
	result := status.Of(facts)
	if due, wait := m.Due(result, rule); !due {
		return wait, nil
	}
	if err := v.client.PatchStatus(ctx, rule, patchOf(result, rule)); err != nil {
		return 0, err
	}
	m.version = rule.GetResourceVersion()
	r.announce(facts.Rule, m.version, m.Wrote(result))
	return 0, nil
}

// patchOf keeps other writers' conditions, and the times of those that have not changed.
func patchOf(result status.Result, rule v1beta1.Classification) apiclient.StatusPatch {
	patch := apiclient.StatusPatch{ObservedGeneration: result.Generation, Conditions: rule.GetStatus().Conditions, ApprovalToken: result.Token}
	for _, condition := range result.Conditions {
		conditionsv1.SetStatusConditionNoHeartbeat(&patch.Conditions, condition)
	}
	if result.Complete {
		patch.MatchedCount, patch.ErrorCount, patch.ShadowedCount = &result.Matched, &result.Failing, &result.Shadowed
	}
	if own, ok := rule.(*v1beta1.ClusterAgentClassification); ok && result.Complete {
		patch.ClusterStatusPatch = &apiclient.ClusterStatusPatch{
			InForce: apiclient.Replacing(own.Status.InForce, result.InForce), WaitingCount: unlessZero(result.Waiting),
			Values: result.Values.Commonest, OmittedValues: unlessZero(result.Values.Omitted),
		}
	}
	return patch
}

func unlessZero(count int) *int {
	if count == 0 {
		return nil
	}
	return &count
}
