package nodepool

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
)

// Kind is a kind of object that bears on claims, in whichever version.
type Kind struct {
	Group, Resource, Kind string
	// New gives a pointer to a struct whose JSON fields are all that is ever read of such an object, but for its kind.
	New func() Object
}

// Object is one of the Kinds, decoded.
type Object interface {
	addTo(set *Set, id types.NamespacedName)
}

const nodePoolKind = "NodePool"

// The kinds that are read.
var (
	NodePools      = Kind{"hypershift.openshift.io", "nodepools", nodePoolKind, func() Object { return new(nodePool) }}
	HostedClusters = Kind{"hypershift.openshift.io", "hostedclusters", "HostedCluster", func() Object { return new(hostedCluster) }}
	AgentMachines  = Kind{"capi-provider.agent-install.openshift.io", "agentmachines", "AgentMachine", func() Object { return new(agentMachine) }}
	Machines       = Kind{"cluster.x-k8s.io", "machines", "Machine", func() Object { return new(machine) }}

	Kinds = []Kind{NodePools, HostedClusters, AgentMachines, Machines, MachineDeployments, ControlPlanes, Metal3Templates, Metal3Machines}
)

// KindOf finds one of the Kinds.
func KindOf(kind schema.GroupKind) (Kind, bool) {
	if i := slices.IndexFunc(Kinds, func(k Kind) bool { return k.Group == kind.Group && k.Kind == kind.Kind }); i >= 0 {
		return Kinds[i], true
	}
	return Kind{}, false
}

type name struct {
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
}

type nodePool struct {
	Metadata name `json:"metadata"`
	Spec     struct {
		ClusterName string `json:"clusterName"`
		Replicas    *int   `json:"replicas,omitzero"`
		// NodeCount is the older name of Replicas, which v1alpha1 still has.
		NodeCount   *int `json:"nodeCount,omitzero"`
		AutoScaling *struct {
			Min int `json:"min"`
		} `json:"autoScaling,omitzero"`
		Platform struct {
			Type  string `json:"type"`
			Agent struct {
				AgentLabelSelector metav1.LabelSelector `json:"agentLabelSelector,omitzero"`
			} `json:"agent,omitzero"`
		} `json:"platform"`
	} `json:"spec"`
}

type hostedCluster struct {
	Metadata name `json:"metadata"`
	Spec     struct {
		Platform struct {
			Agent struct {
				AgentNamespace string `json:"agentNamespace"`
			} `json:"agent,omitzero"`
		} `json:"platform"`
	} `json:"spec"`
}

type agentMachine struct {
	Metadata struct {
		Namespace string `json:"namespace,omitempty"`
		Name      string `json:"name"`
		// UID is what older providers put in an Agent's label, in the place of the name.
		UID             string `json:"uid,omitempty"`
		OwnerReferences []struct {
			Kind string `json:"kind"`
			Name string `json:"name"`
		} `json:"ownerReferences,omitempty"`
	} `json:"metadata"`
}

type machine struct {
	Metadata struct {
		Namespace   string `json:"namespace,omitempty"`
		Name        string `json:"name"`
		Annotations struct {
			NodePool string `json:"hypershift.openshift.io/nodePool"`
		} `json:"annotations,omitzero"`
		Labels poolLabels `json:"labels,omitzero"`
	} `json:"metadata"`
	Spec machineSpec `json:"spec,omitzero"`
}
