package v1beta1

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// Agent is the part of assisted-service's Agent, a bare-metal host, that classification reads.
// Never send one in an update: that would erase every field that this type leaves out.
// +kubebuilder:object:root=true
type Agent struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   AgentSpec   `json:"spec,omitzero"`
	Status AgentStatus `json:"status,omitzero"`
}

// AgentSpec is what the host's owner has asked for.
type AgentSpec struct {
	// approved allows the host to join a cluster.
	Approved bool `json:"approved"`
	// hostname replaces the host name in the inventory.
	Hostname string `json:"hostname,omitempty"`
	// clusterDeploymentName is the cluster that has taken the host.
	ClusterDeploymentName ClusterReference `json:"clusterDeploymentName,omitzero"`
}

// ClusterReference names a ClusterDeployment.
type ClusterReference struct {
	// namespace is that of the control plane, for a hosted cluster.
	Namespace string `json:"namespace,omitempty"`
}

// AgentStatus is what assisted-service has found.
type AgentStatus struct {
	// inventory is the host's hardware. It stays raw so that queries see fields newer than this type.
	Inventory  runtime.RawExtension `json:"inventory,omitzero"`
	Conditions []AgentCondition     `json:"conditions,omitempty"`
}

// AgentCondition is a condition without its times and message.
type AgentCondition struct {
	Type   string                 `json:"type"`
	Status metav1.ConditionStatus `json:"status"`
}

// AgentList is a list of Agents.
// +kubebuilder:object:root=true
type AgentList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Agent `json:"items"`
}

// Claim is what a NodePool asks of an Agent besides its labels.
// +kubebuilder:object:generate=false
type Claim struct{ Approved, Connected, Validated, Unbound, Bound bool }

// Claim says how the Agent stands.
func (a *Agent) Claim() Claim {
	is := func(condition string, status metav1.ConditionStatus) bool {
		return slices.Contains(a.Status.Conditions, AgentCondition{Type: condition, Status: status})
	}
	return Claim{
		Approved:  a.Spec.Approved,
		Connected: is("Connected", metav1.ConditionTrue),
		Validated: is("Validated", metav1.ConditionTrue),
		Bound:     is("Bound", metav1.ConditionTrue),
		Unbound:   is("Bound", metav1.ConditionFalse),
	}
}
