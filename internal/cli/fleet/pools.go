package fleet

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/discovery"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/cli/files"
	"github.com/agent-classifier/agent-classifier/internal/cli/nodepool"
)

// poolSight is how much of a hub's NodePools could be seen.
type poolSight string

const (
	// poolsFromFiles may be all or none, for all that the files say.
	poolsFromFiles poolSight = ""
	poolsListed    poolSight = "listed"
	poolsForbidden poolSight = "forbidden"
)

// Pools gives the NodePools in the order of their IDs.
func (p *Picture) Pools() []nodepool.Pool { return p.HyperShift.Pools() }

// PoolsInView gives those that could take Agents in view.
func (p *Picture) PoolsInView() []nodepool.Pool {
	return slices.DeleteFunc(p.Pools(), func(pool nodepool.Pool) bool { return pool.AgentNamespace != "" && !p.View.Has(pool.AgentNamespace) })
}

// HasMachine reports whether an AgentMachine has claimed the host.
func (h *Host) HasMachine() bool { return h.Labels.Has(v1beta1.MachineRefLabel) }

// PoolsUnread says why the hub may have NodePools that the picture lacks. It is empty if there is no such reason.
func (p *Picture) PoolsUnread() string {
	switch {
	case p.poolSight == poolsForbidden:
		return "you may not list NodePools in all namespaces"
	case p.poolSight == poolsFromFiles && len(p.Pools()) == 0:
		return "the dump holds no NodePool on the Agent platform"
	default:
		return ""
	}
}

// addHyperShift takes an object of one of nodepool.Kinds, and ignores any other.
func (p *Picture) addHyperShift(id types.NamespacedName, object *unstructured.Unstructured) error {
	kind, ok := nodepool.KindOf(object.GroupVersionKind().GroupKind())
	if !ok {
		return nil
	}
	read := kind.New()
	err := files.Decode(object, &read)
	if err == nil {
		p.HyperShift.Add(id, read)
		p.saved[savedID{kind.Kind, id}] = save(object.GetAPIVersion(), kind.Kind, func() nodepool.Object { return read })
	}
	return err
}

// readPools looks in every namespace, since NodePools seldom share one with their Agents.
func (c cluster) readPools(ctx context.Context) error {
	c.poolSight = poolsListed
	if all, err := c.listKind(ctx, nodepool.NodePools, c.namespaces); err != nil {
		return err
	} else if !all {
		c.poolSight = poolsForbidden
		c.Notef("%s, so some may be left out", c.PoolsUnread())
	}
	homes, controlPlanes := sets.New[string](), sets.New[string]()
	for _, pool := range c.Pools() {
		homes.Insert(pool.Namespace)
		controlPlanes.Insert(pool.ControlPlane())
	}
	if homes.Len() == 0 {
		return nil
	}
	_, err := c.listKind(ctx, nodepool.HostedClusters, sets.List(homes))
	err = cmp.Or(err, c.awaitAgents())
	claims := slices.ContainsFunc(c.Hosts, (*Host).HasMachine)
	for _, kind := range []nodepool.Kind{nodepool.AgentMachines, nodepool.Machines} {
		if err == nil && claims {
			_, err = c.listKind(ctx, kind, sets.List(controlPlanes))
		}
	}
	return err
}

// listKind lists a kind in all namespaces, and reports whether that was allowed. If not, it lists what it may of some.
func (c cluster) listKind(ctx context.Context, kind nodepool.Kind, otherwise []string) (all bool, err error) {
	resource, err := c.served(kind)
	if err != nil || resource.Empty() {
		return true, err
	}
	if err := c.list(ctx, resource, metav1.NamespaceAll); !apierrors.IsForbidden(err) {
		return true, err
	}
	for _, namespace := range otherwise {
		if err := unlessForbidden(c.list(ctx, resource, namespace)); err != nil {
			return false, err
		}
	}
	return false, nil
}

// served gives a kind's resource in the version that the cluster prefers. It is empty if the cluster has none.
func (c cluster) served(kind nodepool.Kind) (schema.GroupVersionResource, error) {
	client, err := discovery.NewDiscoveryClientForConfig(c.config)
	if err != nil {
		return schema.GroupVersionResource{}, err
	}
	groups, err := client.ServerGroups()
	if err != nil {
		return schema.GroupVersionResource{}, fmt.Errorf("looking for %ss: %w", kind.Kind, err)
	}
	for _, group := range groups.Groups {
		for _, version := range group.Versions {
			if served := (schema.GroupVersion{Group: group.Name, Version: version.Version}); group.Name == kind.Group && c.serves(served, kind.Resource) {
				return served.WithResource(kind.Resource), nil
			}
		}
	}
	return schema.GroupVersionResource{}, nil
}
