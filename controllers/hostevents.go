package controllers

import (
	"context"
	"crypto/sha256"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/apiclient"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/hosts"
	"github.com/agent-classifier/agent-classifier/internal/printable"
)

// +kubebuilder:rbac:groups=events.k8s.io,resources=events,verbs=get;create

// reportIgnoredPins gives each pin an Event, which a restart does not repeat while it can still be read.
func (v *view) reportIgnoredPins(ctx context.Context, host *classify.Host, pins []hosts.IgnoredPin) {
	for _, pin := range pins {
		v.warn(ctx, host, "PinIgnored", fmt.Sprintf("The pin on %s is ignored: %s", pin.Key, pin.Why), "")
	}
}

// reportHardware gives an Event for the labels that a change of the host's own hardware has moved.
func (v *view) reportHardware(ctx context.Context, host *classify.Host, plan hosts.Plan) {
	const maxNote = 900
	var moves []string
	for _, move := range plan.Moves {
		if move.Cause == classify.HardwareCause && plan.Reported {
			moves = append(moves, fmt.Sprintf("%s from %s to %s", move.Key, move.From, plan.Changes[move.Key]))
		}
	}
	if moves != nil {
		v.warn(ctx, host, "HardwareChanged", printable.Line("A new inventory changed "+strings.Join(moves, ", "), maxNote), host.ResourceVersion)
	}
}

// warn records an Event that is named after its note and occasion, unless that is there already.
func (v *view) warn(ctx context.Context, host *classify.Host, reason, note, occasion string) {
	hash, kind := sha256.Sum256([]byte(note+occasion)), apiclient.Hosts(v.target.String())
	event := &eventsv1.Event{
		ObjectMeta: metav1.ObjectMeta{Namespace: host.Namespace, Name: fmt.Sprintf("%s.%x", host.UID, hash[:8])},
		Regarding:  reference(kind.Resource.GroupVersion(), kind.Name, host.ID(), host.UID),
		EventTime:  metav1.NowMicro(),
		Type:       corev1.EventTypeWarning, Reason: reason, Action: "Label", Note: note,
		ReportingController: v1beta1.FieldManager, ReportingInstance: v1beta1.FieldManager,
	}
	var err error
	if occasion != "" || v.client.Get(ctx, client.ObjectKeyFromObject(event), &eventsv1.Event{}) != nil {
		err = v.client.Create(ctx, event)
	}
	if client.IgnoreAlreadyExists(err) != nil {
		ctrl.LoggerFrom(ctx).Error(err, "Could not record an Event", "note", note)
	}
}
