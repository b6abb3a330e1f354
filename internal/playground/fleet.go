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

// pool is a NodePool that selects one label of the recipes.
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

// Fleet gives the Agents, and the objects of the cluster that has claimed some of them.
func Fleet() (agents, cluster []*unstructured.Unstructured) {
	claimed, free := map[string]int{}, map[string]int{}
	for i := range fleetSize {
		h := host(i)
		labels := h.RecipeLabels()
		owner := slices.IndexFunc(pools, func(p pool) bool { return labels[p.key] == p.value })
		h.Claimed = h.Claimed && owner >= 0
		if agents = append(agents, h.Agent(agentNamespace)); h.Claimed {
			claimed[pools[owner].name]++
			cluster = append(cluster, hosted.Claim(pools[owner].name, fmt.Sprint(pools[owner].name, "-", i), agents[i])...)
		} else if owner >= 0 && h.Claimable() {
			free[pools[owner].name]++
		}
	}
	for _, p := range pools {
		selector := fmt.Sprintf("{matchLabels: {%s%s: %s}}", testhub.LabelPrefix, p.key, p.value)
		cluster = append(cluster, hosted.NodePool(p.name, p.wants(claimed[p.name], free[p.name]), selector))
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
