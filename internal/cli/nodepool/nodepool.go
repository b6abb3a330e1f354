// Package nodepool knows which hosts a pool could claim, and what stops it. A pool is a HyperShift NodePool on the agent
// platform, or a MachineDeployment or KubeadmControlPlane on Metal3. It reads the few fields that matter from plain objects, and has no client.
package nodepool

import (
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"github.com/agent-classifier/agent-classifier/internal/classify"
)

// Pool takes hosts of one kind.
type Pool struct {
	Target    classify.Target `json:"-"`
	Kind      string          `json:"kind"`
	Namespace string          `json:"namespace"`
	Name      string          `json:"name"`
	// AgentNamespace is where it takes hosts from. Empty means that this is not known.
	AgentNamespace string `json:"agentNamespace,omitempty"`
	Selector       string `json:"selector"`
	// Wanted is spec.replicas, or the autoscaler's minimum.
	Wanted int `json:"wanted"`

	// Illegal says why the selector is no selector, if it is none. The pool then selects nothing.
	Illegal string `json:"illegalSelector,omitempty"`
	// UnknownTemplate names its Metal3MachineTemplate, which has the selector, if that was not found. It then selects nothing too.
	UnknownTemplate string `json:"unknownTemplate,omitempty"`

	id string
	// sized says that its spec gives Wanted.
	sized             bool
	cluster, template string
	selector          labels.Selector
}

// selectBy takes an illegal selector too, as the CRDs do.
func (p *Pool) selectBy(selector labels.Selector, err error) {
	if err != nil {
		p.selector, p.Selector, p.Illegal = labels.Nothing(), "<illegal>", err.Error()
	} else {
		p.selector, p.Selector = selector, selector.String()
	}
}

// Replaces reports whether the pool, which was another, gives up the hosts that it no longer selects. Cluster API
// replaces machines for a template of another name, and does nothing when one is edited.
func (p *Pool) Replaces(was *Pool) bool {
	return p.Selector != was.Selector && (p.Target == classify.Agents || p.template != was.template)
}

// ID is the pool's namespace and name.
func (p *Pool) ID() types.NamespacedName {
	return types.NamespacedName{Namespace: p.Namespace, Name: p.Name}
}

// Title tells it from all others.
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

// Selects reports whether the pool wants a host, claimable or not, when that has some labels.
func (p *Pool) Selects(host *classify.Host, set labels.Set) bool {
	return p.reaches(host) && p.selector.Matches(set)
}

// CanClaim reports whether it could take the host too.
func (p *Pool) CanClaim(host *classify.Host, set labels.Set) bool {
	return p.Selects(host, set) && (host.Claimable() || p.reserves(host.ReservedFor()))
}

func (p *Pool) reaches(host *classify.Host) bool {
	return p.Target == host.Target && (p.AgentNamespace == "" || p.AgentNamespace == host.Namespace)
}

// Reads reports whether the pool's selector names a classification key.
func (p *Pool) Reads(key string) bool { return classify.Names(p.selector, key) }

// Same reports whether two pools are one, and ask for the same hosts.
func (p *Pool) Same(other Pool) bool {
	return p.id == other.id && p.Wanted == other.Wanted && p.Selector == other.Selector && p.AgentNamespace == other.AgentNamespace
}
