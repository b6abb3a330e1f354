package nodepool

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
	"k8s.io/apimachinery/pkg/types"

	"github.com/agent-classifier/agent-classifier/internal/classify"
)

const infrastructureGroup = "infrastructure.cluster.x-k8s.io"

// The kinds that lead from a pool of Cluster API to its BareMetalHosts.
var (
	MachineDeployments = Kind{"cluster.x-k8s.io", "machinedeployments", deploymentKind, func() Object { return new(machineDeployment) }}
	ControlPlanes      = Kind{"controlplane.cluster.x-k8s.io", "kubeadmcontrolplanes", controlPlaneKind, func() Object { return new(controlPlane) }}
	Metal3Templates    = Kind{infrastructureGroup, "metal3machinetemplates", templateKind, func() Object { return new(metal3Template) }}
	Metal3Machines     = Kind{infrastructureGroup, "metal3machines", metal3MachineKind, func() Object { return new(metal3Machine) }}
)

const (
	deploymentKind    = "MachineDeployment"
	controlPlaneKind  = "KubeadmControlPlane"
	templateKind      = "Metal3MachineTemplate"
	metal3MachineKind = "Metal3Machine"

	controlPlaneMark = "cp/"
)

type machineSpec struct {
	InfrastructureRef struct {
		Kind string `json:"kind"`
		Name string `json:"name"`
	} `json:"infrastructureRef,omitzero"`
}

type machineDeployment struct {
	Metadata struct {
		Namespace   string `json:"namespace,omitempty"`
		Name        string `json:"name"`
		Annotations struct {
			Min string `json:"cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size"`
		} `json:"annotations,omitzero"`
	} `json:"metadata"`
	Spec struct {
		Replicas *int `json:"replicas,omitzero"`
		Template struct {
			Spec machineSpec `json:"spec"`
		} `json:"template"`
	} `json:"spec"`
}

func (o *machineDeployment) addTo(set *Set, id types.NamespacedName) {
	replicas := o.Spec.Replicas
	if least, err := strconv.Atoi(o.Metadata.Annotations.Min); err == nil && replicas == nil {
		replicas = &least
	}
	set.addMetal3(deploymentKind, id, o.Spec.Template.Spec, replicas)
}

type controlPlane struct {
	Metadata name `json:"metadata"`
	Spec     struct {
		Replicas        *int `json:"replicas,omitzero"`
		MachineTemplate struct {
			// v1beta1 has the reference here, and v1beta2 in Spec.
			machineSpec

			Spec machineSpec `json:"spec,omitzero"`
		} `json:"machineTemplate"`
	} `json:"spec"`
}

func (o *controlPlane) addTo(set *Set, id types.NamespacedName) {
	set.addMetal3(controlPlaneKind, id, cmp.Or(o.Spec.MachineTemplate.Spec, o.Spec.MachineTemplate.machineSpec), o.Spec.Replicas)
}

// addMetal3 leaves out a pool of another provider. One with no size has a single machine.
func (s *Set) addMetal3(kind string, id types.NamespacedName, machines machineSpec, replicas *int) {
	if machines.InfrastructureRef.Kind == templateKind {
		s.pools[metal3Title(kind, id)] = Pool{
			Kind: kind, Namespace: id.Namespace, Name: id.Name, AgentNamespace: id.Namespace, Target: classify.BareMetalHosts,
			Wanted: max(*cmp.Or(replicas, new(1)), 0), sized: replicas != nil, id: metal3Title(kind, id), template: machines.InfrastructureRef.Name,
		}
	}
}

// metal3Title keeps a control plane apart from its workers, which often have the same name.
func metal3Title(kind string, id types.NamespacedName) string {
	if kind == controlPlaneKind {
		id.Name = controlPlaneMark + id.Name
	}
	return id.String()
}

// IsControlPlane reports whether the owner is a KubeadmControlPlane.
func (o Owner) IsControlPlane() bool { return strings.Contains(o.Pool, "/"+controlPlaneMark) }

// reserves reports whether a host's reservation is the pool's. Older providers wrote kcp- for cp-.
func (p *Pool) reserves(reservation string) bool {
	if p.Kind == controlPlaneKind {
		return strings.TrimPrefix(reservation, "k") == "cp-"+p.Name
	}
	return reservation == "md-"+p.Name
}

type metal3Template struct {
	Metadata name `json:"metadata"`
	Spec     struct {
		Template struct {
			Spec struct {
				HostSelector hostSelector `json:"hostSelector,omitzero"`
			} `json:"spec"`
		} `json:"template"`
	} `json:"spec"`
}

func (o *metal3Template) addTo(set *Set, id types.NamespacedName) {
	set.templates[id] = o.Spec.Template.Spec.HostSelector
}

// hostSelector is no LabelSelector: its operators are those of a selector's text, in any case, so DoesNotExist is illegal.
type hostSelector struct {
	MatchLabels      map[string]string `json:"matchLabels,omitempty"`
	MatchExpressions []hostTerm        `json:"matchExpressions,omitempty"`
}

type hostTerm struct {
	Key      string   `json:"key"`
	Operator string   `json:"operator"`
	Values   []string `json:"values,omitempty"`
}

func (h hostSelector) parse() (labels.Selector, error) {
	terms, selector := slices.Clone(h.MatchExpressions), labels.NewSelector()
	for _, key := range slices.Sorted(maps.Keys(h.MatchLabels)) {
		terms = append(terms, hostTerm{key, string(selection.Equals), []string{h.MatchLabels[key]}})
	}
	for _, term := range terms {
		requirement, err := labels.NewRequirement(term.Key, selection.Operator(strings.ToLower(term.Operator)), term.Values)
		if err != nil {
			return nil, err
		}
		selector = selector.Add(*requirement)
	}
	return selector, nil
}

// poolLabels are on a Machine and on its Metal3Machine.
type poolLabels struct {
	Deployment   string `json:"cluster.x-k8s.io/deployment-name,omitempty"`
	ControlPlane string `json:"cluster.x-k8s.io/control-plane-name,omitempty"`
}

func (l poolLabels) own(set *Set, consumer types.NamespacedName) {
	if l.ControlPlane != "" {
		set.consumers[consumer] = metal3Title(controlPlaneKind, types.NamespacedName{Namespace: consumer.Namespace, Name: l.ControlPlane})
	} else if l.Deployment != "" {
		set.consumers[consumer] = metal3Title(deploymentKind, types.NamespacedName{Namespace: consumer.Namespace, Name: l.Deployment})
	}
}

type metal3Machine struct {
	Metadata struct {
		Namespace string     `json:"namespace,omitempty"`
		Name      string     `json:"name"`
		Labels    poolLabels `json:"labels,omitzero"`
	} `json:"metadata"`
}

func (o *metal3Machine) addTo(set *Set, id types.NamespacedName) { o.Metadata.Labels.own(set, id) }
