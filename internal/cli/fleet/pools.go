package fleet

import (
	"context"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/agent-classifier/agent-classifier/internal/classify"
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
	// metal3Forbidden is about the pools of Cluster API.
	metal3Forbidden poolSight = "metal3Forbidden"
)

// Pools gives the NodePools in the order of their IDs.
func (p *Picture) Pools() []nodepool.Pool { return p.PoolSet.Pools() }

// PoolsInView gives those that could take Agents in view.
func (p *Picture) PoolsInView() []nodepool.Pool {
	return slices.DeleteFunc(p.Pools(), func(pool nodepool.Pool) bool {
		return !p.View.allows(pool.Target) || pool.AgentNamespace != "" && !p.View.Has(pool.AgentNamespace)
	})
}

// HasMachine reports whether an AgentMachine or a Metal3Machine has claimed the host.
func (h *Host) HasMachine() bool { return nodepool.MachineOf(h.Host) != "" }

// PoolsUnread says why the hub may have NodePools that the picture lacks. It is empty if there is no such reason.
func (p *Picture) PoolsUnread() string {
	switch {
	case p.poolSight == poolsForbidden:
		return "you may not list NodePools in all namespaces"
	case p.poolSight == metal3Forbidden:
		return "you may not list MachineDeployments, KubeadmControlPlanes and Metal3MachineTemplates in all namespaces"
	case p.poolSight == poolsFromFiles && len(p.Pools()) == 0:
		return "the dump holds no NodePool on the Agent platform, and no pool on Metal3"
	default:
		return ""
	}
}

// addPoolObject takes an object of one of nodepool.Kinds, and ignores any other.
func (p *Picture) addPoolObject(id types.NamespacedName, object *unstructured.Unstructured) error {
	kind, ok := nodepool.KindOf(object.GroupVersionKind().GroupKind())
	if !ok {
		return nil
	}
	read := kind.New()
	err := files.Decode(object, &read)
	if err == nil {
		p.PoolSet.Add(id, read)
		p.saved[savedID{kind.Kind, id}] = save(object.GetAPIVersion(), kind.Kind, func() nodepool.Object { return read })
	}
	return err
}

func (c cluster) readPools(ctx context.Context) error {
	c.poolSight = poolsListed
	if err := c.readNodePools(ctx); err != nil || !c.View.allows(classify.BareMetalHosts) {
		return err
	}
	return c.readMetal3Pools(ctx)
}

// readMetal3Pools reads the rest only where there are templates, since HyperShift has MachineDeployments too.
func (c cluster) readMetal3Pools(ctx context.Context) error {
	all, err := c.listKind(ctx, nodepool.Metal3Templates, c.namespaces)
	for _, kind := range []nodepool.Kind{nodepool.MachineDeployments, nodepool.ControlPlanes, nodepool.Metal3Machines, nodepool.Machines} {
		if err == nil && c.PoolSet.Takes(classify.BareMetalHosts) {
			var whole bool
			whole, err = c.listKind(ctx, kind, c.namespaces)
			// Without the machines, claims are inferred.
			all = all && (whole || kind.Kind == nodepool.Metal3Machines.Kind || kind.Kind == nodepool.Machines.Kind)
		}
	}
	if _ = c.awaitAgents(); !all && c.wantsBareMetal(Rules|Pools) {
		c.poolSight = metal3Forbidden
		c.Notef("%s, so some may be left out", c.PoolsUnread())
	}
	return err
}

// readNodePools looks in every namespace, since NodePools seldom share one with their Agents.
func (c cluster) readNodePools(ctx context.Context) error {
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
	_ = c.awaitAgents() // finishHosts has its error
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
	groups, err := c.groups()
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
