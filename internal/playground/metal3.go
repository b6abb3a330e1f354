package playground

import (
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

var onMetal3 = testhub.Metal3Cluster{Version: "v1beta2", Namespace: agentNamespace}

// Metal3CRDs are those that Metal3Fleet needs.
var Metal3CRDs = testhub.WithClusterAPI(testhub.OurCRDsWithMetal3, onMetal3.Version)

// Metal3Fleet gives the same machines as BareMetalHosts, and the objects of Cluster API that have claimed some of them.
func Metal3Fleet() (hosts, cluster []*unstructured.Unstructured) {
	// Metal3 reports no GPUs, so the pool that is short wants something else.
	deployments := slices.Concat([]pool{{"storage", "disks", "spinning", pools[0].wants}}, pools[1:])
	machines, owners, replicas := allot(deployments)
	for i, p := range deployments {
		cluster = append(cluster, onMetal3.Deployment(p.name, replicas[i], p.name))
	}
	for i, h := range machines {
		if hosts = append(hosts, h.BareMetalHost(agentNamespace)); h.Claimed {
			cluster = append(cluster, onMetal3.Machine(cluster[owners[i]], hosts[i]))
		}
	}
	for _, p := range deployments {
		cluster = append(cluster, onMetal3.Template(p.name, p.selector()))
	}
	return hosts, cluster
}
