// Package playground is the sample fleet and its hosted cluster, for `make playground` and the test of the guide.
package playground

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/agent-classifier/agent-classifier/internal/synthetic"
	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

// The tour lists every Agent, so it has only the first few. The playground has them all.
const (
	TourSize  = 14
	fleetSize = 120
)

const agentNamespace = "default"

var hosted = testhub.HostedCluster{Version: "v1beta1", Namespace: "clusters", Name: "hosted"}

// CRDs are those that the fleet and its cluster need.
var CRDs = testhub.WithHyperShift(testhub.OurCRDs, hosted.Version)

// pool selects one label of the recipes.
type pool struct {
	name, key, value string
	// wants gives its replicas, from the hosts that it has and those that it could claim.
	wants func(claimed, free int) int
}

// A claimed host goes to the first pool that selects it.
var pools = []pool{
	{"gpu", "accelerator", "nvidia", func(claimed, free int) int { return claimed + free + 3 }},
	{"database", "size", "large", func(claimed, _ int) int { return claimed + 2 }},
	{"workers", "size", "medium", func(claimed, _ int) int { return claimed + 3 }},
	{"edge", "size", "small", func(claimed, _ int) int { return claimed }},
}

// host gives a host of the fleet. Those after the tour's were bought in batches, and two of them have lost a part.
// Its Agent is named after it, which reads better than the usual UUID.
func host(i int) synthetic.Host {
	const batches, firstTemplate = 7, 21
	h := synthetic.NewHost(1, i)
	if i >= TourSize {
		own := h
		h = synthetic.NewHost(1, firstTemplate+i%batches)
		h.Approved, h.Connected, h.Validated, h.Claimed = own.Approved, own.Connected, own.Validated, own.Claimed
		h.Hostname = strings.Replace(h.Hostname, fmt.Sprint(firstTemplate+i%batches, "."), fmt.Sprint(i, "."), 1)
	}
	switch i {
	case 42:
		h.Memory.PhysicalBytes, h.Memory.UsableBytes = h.Memory.PhysicalBytes/8*7, h.Memory.UsableBytes/8*7
	case 73:
		h.Disks = slices.Delete(h.Disks, 1, 2)
	}
	h.Name, _, _ = strings.Cut(h.Hostname, ".")
	return h
}

// allot gives each host with the index of the pool that selects it, or -1, and the replicas of each pool.
func allot(pools []pool) (hosts []synthetic.Host, owners, replicas []int) {
	claimed, free := map[int]int{}, map[int]int{}
	for i := range fleetSize {
		h := host(i)
		labels := h.RecipeLabels()
		owner := slices.IndexFunc(pools, func(p pool) bool { return labels[p.key] == p.value })
		if h.Claimed = h.Claimed && owner >= 0; h.Claimed {
			claimed[owner]++
		} else if h.Claimable() {
			free[owner]++
		}
		hosts, owners = append(hosts, h), append(owners, owner)
	}
	for i, p := range pools {
		replicas = append(replicas, p.wants(claimed[i], free[i]))
	}
	return hosts, owners, replicas
}

func (p pool) selector() string {
	return fmt.Sprintf("{matchLabels: {%s%s: %q}}", testhub.LabelPrefix, p.key, p.value)
}

// Fleet gives the Agents, and the objects of the cluster that has claimed some of them.
func Fleet() (agents, cluster []*unstructured.Unstructured) {
	hosts, owners, replicas := allot(pools)
	for i, h := range hosts {
		if agents = append(agents, h.Agent(agentNamespace)); h.Claimed {
			cluster = append(cluster, hosted.Claim(pools[owners[i]].name, fmt.Sprint(pools[owners[i]].name, "-", i), agents[i])...)
		}
	}
	for i, p := range pools {
		cluster = append(cluster, hosted.NodePool(p.name, replicas[i], p.selector()))
	}
	return agents, append(cluster, hosted.Object(agentNamespace))
}

// Load puts Agents of the Fleet on a hub, and its cluster.
func Load(ctx context.Context, hub *testhub.Hub, agents, cluster []*unstructured.Unstructured) error {
	err := errors.Join(hub.Load(ctx, agents...), hub.CreateNamespace(ctx, hosted.Namespace), hub.CreateNamespace(ctx, hosted.ControlPlane()))
	if err == nil {
		_, err = hub.Kubectl(ctx, testhub.Manifest(cluster...), "apply", "-f", "-")
	}
	return err
}
