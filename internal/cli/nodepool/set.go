package nodepool

import (
	"cmp"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"github.com/agent-classifier/agent-classifier/internal/classify"
)

// Set is what has been read of the Kinds.
type Set struct {
	pools           map[types.NamespacedName]Pool
	agentNamespaces map[types.NamespacedName]string
	// machines has the Machine of each AgentMachine: by its ID, and with no namespace by its UID.
	machines map[types.NamespacedName]types.NamespacedName
	// owners has the NodePool of each Machine, as namespace/name.
	owners map[types.NamespacedName]string
}

// NewSet makes an empty set.
func NewSet() *Set {
	return &Set{
		pools: map[types.NamespacedName]Pool{}, agentNamespaces: map[types.NamespacedName]string{},
		machines: map[types.NamespacedName]types.NamespacedName{}, owners: map[types.NamespacedName]string{},
	}
}

// Add takes in an object. A NodePool on another platform is no mistake, and is left out.
func (s *Set) Add(id types.NamespacedName, object Object) { object.addTo(s, id) }

// Empty reports whether the set has neither a NodePool nor a HostedCluster.
func (s *Set) Empty() bool { return len(s.pools)+len(s.agentNamespaces) == 0 }

// With gives the set as it is once the NodePools and HostedClusters of another are applied.
func (s *Set) With(applied *Set) *Set {
	next := *s
	next.pools, next.agentNamespaces = maps.Clone(s.pools), maps.Clone(s.agentNamespaces)
	maps.Copy(next.agentNamespaces, applied.agentNamespaces)
	for id, pool := range applied.pools {
		// A manifest that leaves the size to `kubectl scale` does not change it.
		if !pool.sized {
			pool.Wanted = s.pools[id].Wanted
		}
		next.pools[id] = pool
	}
	return &next
}

// Pools gives the NodePools in the order of their IDs, each with its HostedCluster's agentNamespace where that is known.
func (s *Set) Pools() []Pool {
	var pools []Pool
	for _, id := range slices.SortedFunc(maps.Keys(s.pools), classify.CompareIDs) {
		pool := s.pools[id]
		pool.AgentNamespace = s.agentNamespaces[pool.Cluster()]
		pools = append(pools, pool)
	}
	return pools
}

func (o *nodePool) addTo(set *Set, id types.NamespacedName) {
	if o.Spec.Platform.Type != "Agent" {
		return
	}
	pool := Pool{Namespace: id.Namespace, Name: id.Name, id: id.String(), cluster: o.Spec.ClusterName}
	// HyperShift's CRD lets an illegal selector in.
	if selector, err := metav1.LabelSelectorAsSelector(&o.Spec.Platform.Agent.AgentLabelSelector); err != nil {
		pool.selector, pool.Selector, pool.Illegal = labels.Nothing(), "<illegal>", err.Error()
	} else {
		pool.selector, pool.Selector = selector, selector.String()
	}
	size := cmp.Or(o.Spec.Replicas, o.Spec.NodeCount)
	if o.Spec.AutoScaling != nil {
		size = &o.Spec.AutoScaling.Min
	}
	if pool.sized = size != nil; pool.sized {
		pool.Wanted = max(*size, 0)
	}
	set.pools[id] = pool
}

func (o *hostedCluster) addTo(set *Set, id types.NamespacedName) {
	set.agentNamespaces[id] = o.Spec.Platform.Agent.AgentNamespace
}

func (o *agentMachine) addTo(set *Set, id types.NamespacedName) {
	for _, owner := range o.Metadata.OwnerReferences {
		if owner.Kind == Machines.Kind {
			set.machines[id] = types.NamespacedName{Namespace: id.Namespace, Name: owner.Name}
			set.machines[types.NamespacedName{Name: cmp.Or(o.Metadata.UID, id.String())}] = set.machines[id]
		}
	}
}

func (o *machine) addTo(set *Set, id types.NamespacedName) {
	if pool := o.Metadata.Annotations.NodePool; pool != "" {
		set.owners[id] = pool
	}
}
