package controllers

import (
	"sync"

	"k8s.io/apimachinery/pkg/types"

	"github.com/agent-classifier/agent-classifier/internal/apiclient"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/metal3"
	"github.com/agent-classifier/agent-classifier/internal/watches"
)

// +kubebuilder:rbac:groups=metal3.io,resources=baremetalhosts,verbs=list;watch;patch
// +kubebuilder:rbac:groups=metal3.io,resources=hardwaredata,verbs=list;watch

// watchBareMetalHosts makes one host of each BareMetalHost and the HardwareData of its name, whichever comes first.
func (v *view) watchBareMetalHosts(after func() bool) watches.Progress {
	var mu sync.Mutex
	hosts, inspections := map[types.NamespacedName]*classify.Host{}, map[types.NamespacedName]classify.Inspection{}
	join := func(id types.NamespacedName, change func()) {
		mu.Lock()
		defer mu.Unlock()
		if change(); hosts[id] == nil {
			v.removeHost(id)
			return
		}
		host := hosts[id].Inspected(inspections[id])
		if v.describes() {
			_ = host.Describe(nil) // It waits, as an Agent does.
		}
		v.setHost(host)
	}
	data := watches.Add(v.watches, watches.Watch[*metal3.HardwareData, classify.Inspection]{
		Kind: apiclient.HardwareData, After: after, Unconfirmed: true, Keep: classify.InspectionOf,
		Set:    func(found classify.Inspection) { join(found.ID, func() { inspections[found.ID] = found }) },
		Remove: func(id types.NamespacedName) { join(id, func() { delete(inspections, id) }) },
	})
	return watches.Add(v.watches, watches.Watch[*metal3.BareMetalHost, *classify.Host]{
		Kind: apiclient.BareMetalHosts, After: data.Listed, Unconfirmed: true, Stale: true, Keep: classify.BareMetalHostOf,
		Set:    func(host *classify.Host) { join(host.ID(), func() { hosts[host.ID()] = host }) },
		Remove: func(id types.NamespacedName) { join(id, func() { delete(hosts, id) }) },
	})
}
