package metal3

import "slices"

// ReuseLabel reserves a host for the next machine of the MachineDeployment (md-NAME) or control plane (cp-NAME) that had it.
const ReuseLabel = "infrastructure.cluster.x-k8s.io/node-reuse"

const pausedAnnotation = "baremetalhost.metal3.io/paused"

// Marks are the annotations that keep the provider from a host, whatever their values.
var Marks = []string{pausedAnnotation, "capm3.metal3.io/unhealthy", "capi.metal3.io/unhealthy"}

// Standing is all that Cluster API's Metal3 provider asks of a host besides its labels.
// +kubebuilder:object:generate=false
type Standing struct {
	Consumer                            *Consumer
	State                               string
	Deleting, Failed, Paused, Unhealthy bool
}

// Standing says how the host stands.
func (h *BareMetalHost) Standing() *Standing {
	has := func(annotation string) bool {
		_, ok := h.Annotations[annotation]
		return ok
	}
	return &Standing{
		Consumer: h.Spec.ConsumerRef, State: h.Status.Provisioning.State, Deleting: h.DeletionTimestamp != nil,
		Failed: h.Status.ErrorMessage != "", Paused: has(pausedAnnotation), Unhealthy: slices.ContainsFunc(Marks[1:], has),
	}
}

// Available reports whether the host is in a state to be provisioned. "ready" is the older name.
func (s *Standing) Available() bool { return s.State == "available" || s.State == "ready" }

// Inspecting reports whether the host's hardware is being found anew.
func (s *Standing) Inspecting() bool { return s.State == "inspecting" }

// Free reports whether the provider would pick the host, unless that is reserved.
func (s *Standing) Free() bool {
	return s.Consumer == nil && s.Available() && !s.Deleting && !s.Failed && !s.Paused && !s.Unhealthy
}
