package controllers

import (
	conditionsv1 "github.com/openshift/custom-resource-status/conditions/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/status"
)

// +kubebuilder:rbac:groups=events.k8s.io,resources=events,verbs=create;patch

// announce records an Event for each condition that has begun, or ceased, to tell of a failure.
func (r *AgentClassificationReconciler) announce(subject *classify.Rule, version string, turned []conditionsv1.Condition) {
	rule := reference(v1beta1.GroupVersion, subject.Kind(), subject.ID(), subject.UID)
	// Without a version, the recorder would fold a later Event into an earlier one, and lose its message.
	rule.ResourceVersion = version
	for _, condition := range turned {
		severity := corev1.EventTypeWarning
		if trouble, _ := status.Trouble(condition); trouble == "" {
			severity = corev1.EventTypeNormal
		}
		r.recorder.Eventf(&rule, nil, severity, condition.Reason, "Classify", "%s", condition.Message)
	}
}

func reference(version schema.GroupVersion, kind string, id types.NamespacedName, uid types.UID) corev1.ObjectReference {
	return corev1.ObjectReference{APIVersion: version.String(), Kind: kind, Namespace: id.Namespace, Name: id.Name, UID: uid}
}
