// Package nodepool knows which hosts a HyperShift NodePool on the agent platform could claim, and what stops it.
// It reads the few fields that matter from plain objects, and has no client.
package nodepool

import (
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"github.com/agent-classifier/agent-classifier/internal/classify"
)

// Pool is a NodePool on the agent platform.
type Pool struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// AgentNamespace is where its HostedCluster takes Agents from. Empty means that this is not known.
	AgentNamespace string `json:"agentNamespace,omitempty"`
	Selector       string `json:"selector"`
	// Wanted is spec.replicas, or the autoscaler's minimum.
	Wanted int `json:"wanted"`

	// Illegal says why the selector is no selector, if it is none. The pool then selects nothing.
	Illegal string `json:"illegalSelector,omitempty"`

	id string
	// sized says that its spec gives Wanted.
	sized    bool
	cluster  string
	selector labels.Selector
}

// ID is the NodePool's namespace and name.
func (p *Pool) ID() types.NamespacedName {
	return types.NamespacedName{Namespace: p.Namespace, Name: p.Name}
}

// Title is the ID as text.
func (p *Pool) Title() string { return p.id }

// Terms are those of its selector.
func (p *Pool) Terms() labels.Requirements {
	terms, _ := p.selector.Requirements()
	return terms
}

// Cluster is the ID of the pool's HostedCluster.
func (p *Pool) Cluster() types.NamespacedName {
	return types.NamespacedName{Namespace: p.Namespace, Name: p.cluster}
}

// ControlPlane is the namespace of the pool's Machines.
func (p *Pool) ControlPlane() string {
	return p.Namespace + "-" + strings.ReplaceAll(p.cluster, ".", "-")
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
