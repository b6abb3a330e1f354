package apiclient

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/metal3"
)

// Metal3's kinds.
var (
	BareMetalHosts = Kind[*metal3.BareMetalHost]{
		Name: v1beta1.BareMetalHostKind, Resource: metal3.GroupVersion.WithResource(metal3.HostResource),
		New: func() *metal3.BareMetalHost { return &metal3.BareMetalHost{} }, Trim: trimBareMetalHost,
	}
	HardwareData = Kind[*metal3.HardwareData]{
		Name: metal3.HardwareDataKind, Resource: metal3.GroupVersion.WithResource(metal3.HardwareDataResource),
		New: func() *metal3.HardwareData { return &metal3.HardwareData{} }, Trim: func(*metal3.HardwareData) {},
	}
)

func trimBareMetalHost(host *metal3.BareMetalHost) {
	trimHost(&host.ObjectMeta, metal3.Marks...)
	// Only that they are there matters, and their words can name the BMC or a secret.
	for annotation := range host.Annotations {
		if slices.Contains(metal3.Marks, annotation) {
			host.Annotations[annotation] = ""
		}
	}
	if host.Status.ErrorMessage != "" {
		host.Status.ErrorMessage = "(left out)"
	}
}

// Hosts gives a kind of host, Agent or BareMetalHost, of which only the metadata is read.
func Hosts(kind string) Kind[*metav1.PartialObjectMetadata] {
	resource := Agents.Resource
	if kind == BareMetalHosts.Name {
		resource = BareMetalHosts.Resource
	}
	return Kind[*metav1.PartialObjectMetadata]{
		Name: kind, Resource: resource, New: func() *metav1.PartialObjectMetadata { return &metav1.PartialObjectMetadata{} },
		Trim: func(host *metav1.PartialObjectMetadata) { trimHost(&host.ObjectMeta) },
	}
}
