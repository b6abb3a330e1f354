// Package metal3 has the parts of Metal3's kinds that classification reads. They leave out a host's BMC address and the
// names of its secrets, so those cannot reach a log or a dump. Never send one in an update.
//
// +kubebuilder:object:generate=true
// +kubebuilder:skipversion
package metal3

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// The resources, and the kind that is no host.
const (
	HostResource         = "baremetalhosts"
	HardwareDataResource = "hardwaredata"
	HardwareDataKind     = "HardwareData"
)

// GroupVersion is that of both kinds.
var GroupVersion = schema.GroupVersion{Group: "metal3.io", Version: "v1alpha1"}

// AddToScheme registers both kinds.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion, &BareMetalHost{}, &HardwareData{})
	// A cache refuses a kind without a list, though ours reads lists as streams.
	for _, list := range []string{"BareMetalHostList", "HardwareDataList"} {
		scheme.AddKnownTypeWithName(GroupVersion.WithKind(list), &metav1.List{})
	}
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}

// BareMetalHost is a host.
// +kubebuilder:object:root=true
type BareMetalHost struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   HostSpec   `json:"spec,omitzero"`
	Status HostStatus `json:"status,omitzero"`
}

// HostSpec says who has claimed a host.
type HostSpec struct {
	ConsumerRef *Consumer `json:"consumerRef,omitempty"`
}

// Consumer is what has claimed a host, as a rule a Metal3Machine.
type Consumer struct {
	Kind      string `json:"kind,omitempty"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name,omitempty"`
}

// HostStatus is what Metal3 has found.
type HostStatus struct {
	// Hardware stays raw so that queries see fields newer than this type.
	Hardware     runtime.RawExtension `json:"hardware,omitzero"`
	ErrorMessage string               `json:"errorMessage,omitempty"`
	Provisioning Provisioning         `json:"provisioning,omitzero"`
}

// Provisioning is how far a host has got.
type Provisioning struct {
	State string `json:"state,omitempty"`
}

// HardwareData has the hardware of the host of the same name.
// +kubebuilder:object:root=true
type HardwareData struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec HardwareDataSpec `json:"spec,omitzero"`
}

// HardwareDataSpec is the result of an inspection.
type HardwareDataSpec struct {
	Hardware runtime.RawExtension `json:"hardware,omitzero"`
}
