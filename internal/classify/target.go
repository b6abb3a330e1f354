package classify

import (
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/hardware"
	"github.com/agent-classifier/agent-classifier/internal/inventory"
	"github.com/agent-classifier/agent-classifier/internal/metal3"
	"github.com/agent-classifier/agent-classifier/internal/printable"
)

// Target is a kind of host. This file has all that the decision knows of their differences.
type Target uint8

// The targets, and their number.
const (
	Agents Target = iota
	BareMetalHosts
	Targets
)

var targetKinds = []string{v1beta1.AgentKind, v1beta1.BareMetalHostKind}

// TargetNamed gives the target of a kind, which is Agents for none.
func TargetNamed(kind string) (Target, error) {
	if i := slices.Index(targetKinds, kind); i >= 0 || kind == "" {
		return Target(max(i, 0)), nil
	}
	return Agents, fmt.Errorf("%s is no target: use %s or %s", quote(kind), targetKinds[Agents], targetKinds[BareMetalHosts])
}

// String is the kind.
func (t Target) String() string { return targetKinds[t] }

// Count gives a number of hosts with its noun.
func (t Target) Count(n int) string { return printable.Count(n, t.String()) }

// HostOf keeps what classification needs of an Agent.
func HostOf(agent *v1beta1.Agent) *Host {
	host := HostOfMetadata(Agents, &agent.ObjectMeta)
	host.Inventory, host.RequestedHostname, host.Claim = unlessEmpty(agent.Status.Inventory.Raw), agent.Spec.Hostname, agent.Claim()
	return host
}

// BareMetalHostOf keeps what classification needs of a BareMetalHost, as it is without its HardwareData.
func BareMetalHostOf(object *metal3.BareMetalHost) *Host {
	host := HostOfMetadata(BareMetalHosts, &object.ObjectMeta)
	// An inspection replaces the HardwareData, and the status may be older than either.
	if host.Standing = object.Standing(); !host.Standing.Inspecting() {
		host.Inventory = unlessEmpty(object.Status.Hardware.Raw)
	}
	return host
}

// Inspection is what is kept of a HardwareData.
type Inspection struct {
	ID      types.NamespacedName
	details []byte
	owner   types.UID
}

// InspectionOf reads a HardwareData.
func InspectionOf(data *metal3.HardwareData) Inspection {
	found := Inspection{ID: types.NamespacedName{Namespace: data.Namespace, Name: data.Name}, details: unlessEmpty(data.Spec.Hardware.Raw)}
	if i := slices.IndexFunc(data.OwnerReferences, func(o metav1.OwnerReference) bool { return o.Kind == v1beta1.BareMetalHostKind }); i >= 0 {
		found.owner = data.OwnerReferences[i].UID
	}
	return found
}

// Inspected gives a copy of a BareMetalHost with the details of its HardwareData, unless those are of an earlier host of its name.
func (h *Host) Inspected(found Inspection) *Host {
	host := *h
	if found.details != nil && (found.owner == h.UID || found.owner == "" || h.UID == "") {
		host.Inventory = found.details
	}
	return &host
}

func unlessEmpty(raw []byte) []byte {
	if inventory.Empty(raw) {
		return nil
	}
	return raw
}

// SampleHost is a typical server, to try a query on where there is no host.
func SampleHost(target Target, namespace string) (*Host, error) {
	host := &Host{Target: target, Namespace: namespace, Inventory: inventory.Sample()}
	if target == BareMetalHosts {
		host.Inventory = inventory.Metal3Sample()
	}
	return host, host.Describe(nil)
}

// Describe gives a new host its Hardware: from an Agent's annotations if they have a report, and else from the inventory.
// An error says why the host waits.
func (h *Host) Describe(annotations map[string]string) (err error) {
	var described *hardware.Host
	switch report, reported := annotations[v1beta1.InventoryAnnotation]; {
	case h.Inventory == nil:
		return nil
	case h.Target == BareMetalHosts:
		described, err = hardware.FromMetal3(h.Inventory)
	case reported:
		described, err = hardware.FromAnnotation([]byte(report), h.RequestedHostname)
	default:
		described, err = hardware.FromStatus(h.Inventory, h.RequestedHostname)
	}
	if err == nil {
		h.Hardware = described.JSON()
	}
	return err
}

// Claimable reports whether any pool whose selector matches the host could take it now.
func (h *Host) Claimable() bool {
	if h.Standing != nil {
		return h.Standing.Free() && !h.Labels.Has(metal3.ReuseLabel)
	}
	return h.Claim == v1beta1.Claim{Approved: true, Connected: true, Validated: true, Unbound: true} && !h.Labels.Has(v1beta1.MachineRefLabel)
}

// ReservedFor names the one pool that could take a BareMetalHost now, as the label of its reservation does, if there is one.
func (h *Host) ReservedFor() string {
	if h.Standing == nil {
		return ""
	}
	// The provider does not look at the consumer of such a host.
	released := *h.Standing
	if released.Consumer = nil; !released.Free() {
		return ""
	}
	return h.Labels[metal3.ReuseLabel]
}

// Claimed reports whether a pool or a cluster has taken the host.
func (h *Host) Claimed() bool {
	if h.Standing != nil {
		return h.Standing.Consumer != nil
	}
	return h.Claim.Bound || h.Labels.Has(v1beta1.MachineRefLabel)
}
