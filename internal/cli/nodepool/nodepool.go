// Package nodepool knows which hosts a HyperShift NodePool on the agent platform could claim, and what stops it.
// It reads the few fields that matter from plain objects, and has no client.
package nodepool

import (
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/agent-classifier/agent-classifier/internal/classify"
)

// HyperShift's kinds and resources.
const (
	Kind            = "NodePool"
	Resource        = "nodepools"
	ClusterKind     = "HostedCluster"
	ClusterResource = "hostedclusters"
)

// GroupVersion is HyperShift's.
var GroupVersion = schema.GroupVersion{Group: "hypershift.openshift.io", Version: "v1beta1"}

// Spec is what matters here of the spec of a NodePool or of a HostedCluster.
type Spec struct {
	ClusterName string `json:"clusterName"`
	Platform    struct {
		Type  string `json:"type"`
		Agent struct {
			AgentLabelSelector metav1.LabelSelector `json:"agentLabelSelector"`
			AgentNamespace     string               `json:"agentNamespace"`
		} `json:"agent"`
	} `json:"platform"`
}

// Pool is a NodePool on the agent platform.
type Pool struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// AgentNamespace is where its HostedCluster takes Agents from. Empty means that this is not known.
	AgentNamespace string `json:"agentNamespace,omitempty"`
	Selector       string `json:"selector"`

	cluster  string
	selector labels.Selector
}

// New reads a NodePool. It gives nil for one on another platform.
func New(id types.NamespacedName, spec Spec) (*Pool, error) {
	if spec.Platform.Type != "Agent" {
		return nil, nil //nolint:nilnil // Such a pool is no mistake.
	}
	selector, err := metav1.LabelSelectorAsSelector(&spec.Platform.Agent.AgentLabelSelector)
	if err != nil {
		return nil, fmt.Errorf("its agentLabelSelector is illegal: %w", err)
	}
	return &Pool{Namespace: id.Namespace, Name: id.Name, Selector: selector.String(), cluster: spec.ClusterName, selector: selector}, nil
}

// ID is the NodePool's namespace and name.
func (p *Pool) ID() types.NamespacedName {
	return types.NamespacedName{Namespace: p.Namespace, Name: p.Name}
}

// Cluster is the ID of the pool's HostedCluster.
func (p *Pool) Cluster() types.NamespacedName {
	return types.NamespacedName{Namespace: p.Namespace, Name: p.cluster}
}

// Selects reports whether the pool wants a host that is in a namespace and has some labels, claimable or not.
func (p *Pool) Selects(namespace string, set labels.Set) bool {
	return p.reaches(namespace) && p.selector.Matches(set)
}

func (p *Pool) reaches(namespace string) bool {
	return p.AgentNamespace == "" || p.AgentNamespace == namespace
}

// Reads reports whether the pool's selector names a classification key.
func (p *Pool) Reads(key string) bool { return classify.Names(p.selector, key) }
