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
	// pools are by title.
	pools           map[string]Pool
	templates       map[types.NamespacedName]hostSelector
	agentNamespaces map[types.NamespacedName]string
	// machines has the Machine of each AgentMachine: by its ID, and with no namespace by its UID.
	machines map[types.NamespacedName]types.NamespacedName
	// owners has the NodePool of each Machine, as namespace/name.
	owners map[types.NamespacedName]string
	// consumers has the pool of each Metal3Machine.
	consumers map[types.NamespacedName]string
}

// NewSet makes an empty set.
func NewSet() *Set {
	return &Set{
		pools: map[string]Pool{}, templates: map[types.NamespacedName]hostSelector{}, agentNamespaces: map[types.NamespacedName]string{},
		machines: map[types.NamespacedName]types.NamespacedName{}, owners: map[types.NamespacedName]string{},
		consumers: map[types.NamespacedName]string{},
	}
}

// Add takes in an object. A NodePool on another platform is no mistake, and is left out.
func (s *Set) Add(id types.NamespacedName, object Object) { object.addTo(s, id) }

// Empty reports whether the set has no pool, nor anything that says which hosts one takes.
func (s *Set) Empty() bool { return len(s.pools)+len(s.agentNamespaces)+len(s.templates) == 0 }

// Takes reports whether the set has anything that says which hosts of a kind a pool takes.
func (s *Set) Takes(target classify.Target) bool {
	return target == classify.BareMetalHosts && len(s.templates) > 0 || slices.ContainsFunc(s.Pools(), func(p Pool) bool { return p.Target == target })
}

// With gives the set as it is once the pools, HostedClusters and templates of another are applied.
func (s *Set) With(applied *Set) *Set {
	next := *s
	next.pools, next.agentNamespaces, next.templates = maps.Clone(s.pools), maps.Clone(s.agentNamespaces), maps.Clone(s.templates)
	maps.Copy(next.templates, applied.templates)
	maps.Copy(next.agentNamespaces, applied.agentNamespaces)
	for id, pool := range applied.pools {
		// A manifest that leaves the size to `kubectl scale` does not change it.
		if live, exists := s.pools[id]; exists && !pool.sized {
			pool.Wanted = live.Wanted
		}
		next.pools[id] = pool
	}
	return &next
}

// Pools gives the pools in the order of their IDs, with what their HostedClusters and templates say.
func (s *Set) Pools() []Pool {
	pools := slices.SortedFunc(maps.Values(s.pools), func(a, b Pool) int { return cmp.Or(classify.CompareIDs(a.ID(), b.ID()), cmp.Compare(a.id, b.id)) })
	for i := range pools {
		pool := &pools[i]
		switch selector, known := s.templates[types.NamespacedName{Namespace: pool.Namespace, Name: pool.template}]; {
		case pool.Target == classify.Agents:
			pool.AgentNamespace = s.agentNamespaces[pool.Cluster()]
		case known:
			pool.selectBy(selector.parse())
		default:
			pool.selector, pool.Selector, pool.UnknownTemplate = labels.Nothing(), "<unknown>", pool.template
		}
	}
	return pools
}

func (o *nodePool) addTo(set *Set, id types.NamespacedName) {
	if o.Spec.Platform.Type != "Agent" {
		return
	}
	pool := Pool{Kind: nodePoolKind, Namespace: id.Namespace, Name: id.Name, id: id.String(), cluster: o.Spec.ClusterName}
	pool.selectBy(metav1.LabelSelectorAsSelector(&o.Spec.Platform.Agent.AgentLabelSelector))
	size := cmp.Or(o.Spec.Replicas, o.Spec.NodeCount)
	if o.Spec.AutoScaling != nil {
		size = &o.Spec.AutoScaling.Min
	}
	if pool.sized = size != nil; pool.sized {
		pool.Wanted = max(*size, 0)
	}
	set.pools[pool.id] = pool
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
	if consumer := o.Spec.InfrastructureRef; consumer.Kind == metal3MachineKind {
		o.Metadata.Labels.own(set, types.NamespacedName{Namespace: id.Namespace, Name: consumer.Name})
	}
}
