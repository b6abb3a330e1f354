package controllers

import (
	"context"
	"crypto/sha256"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/hosts"
)

// +kubebuilder:rbac:groups=events.k8s.io,resources=events,verbs=get;create

// reportIgnoredPins gives each pin an Event. The Event is named after what it says, and looked for first,
// so that a restart repeats none that can still be read.
func (v *view) reportIgnoredPins(ctx context.Context, host *classify.Host, pins []hosts.IgnoredPin) {
	for _, pin := range pins {
		event := pinEvent(host, pin)
		err := v.client.Get(ctx, client.ObjectKeyFromObject(event), &eventsv1.Event{})
		if apierrors.IsNotFound(err) {
			err = v.client.Create(ctx, event)
		}
		if err != nil {
			ctrl.LoggerFrom(ctx).Error(err, "Could not record an Event", "note", event.Note)
		}
	}
}

func pinEvent(host *classify.Host, pin hosts.IgnoredPin) *eventsv1.Event {
	note := fmt.Sprintf("The pin on %s is ignored: %s", pin.Key, pin.Why)
	hash := sha256.Sum256([]byte(note))
	return &eventsv1.Event{
		ObjectMeta: metav1.ObjectMeta{Namespace: host.Namespace, Name: fmt.Sprintf("%s.%x", host.UID, hash[:8])},
		Regarding:  reference(v1beta1.AgentKind, host.ID(), host.UID),
		EventTime:  metav1.NowMicro(),
		Type:       corev1.EventTypeWarning, Reason: "PinIgnored", Action: "Label", Note: note,
		ReportingController: v1beta1.FieldManager, ReportingInstance: v1beta1.FieldManager,
	}
}
