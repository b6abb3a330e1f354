package groups

import (
	"cmp"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"k8s.io/utils/ptr"

	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/hardware"
)

// family is what no fault or upgrade changes. Hosts of two families are never compared.
type family struct {
	vendor, model, arch string
	virtual             bool
}

// machine is the facts of $host that make a kind. All others are noise. Here "" and 0 stand for null.
type machine struct {
	family

	ref     fleet.Ref
	cpu     string
	threads int
	gib     float64
	// disks and ports are nil if they are not known.
	disks []disk
	ports []port
	cards []card
}

type disk struct {
	kind string
	gb   float64
}

type port struct {
	name string
	gbps float64
}

// card is a type of accelerator. Its ID counts only if it has no model, since one model can have several.
type card string

func machineOf(host *fleet.Host) (*machine, error) {
	var h hardware.Host
	if err := json.Unmarshal(host.Hardware, &h, jsontext.AllowInvalidUTF8(true)); err != nil {
		return nil, err
	}
	m := &machine{
		family: family{vendor: known(h.System.Vendor), model: known(h.System.Model), arch: known(h.CPU.Arch), virtual: known(h.System.Virtual)},
		ref:    host.Ref, cpu: known(h.CPU.Model), threads: known(h.CPU.Count), gib: known(h.Memory.GiB),
	}
	m.disks = each(h.Disks, func(d hardware.Disk) disk { return disk{known(d.Kind), float64(known(d.GB))} })
	m.ports = each(h.NICs, func(n hardware.NIC) port { return port{known(n.Name), known(n.Gbps)} })
	m.cards = each(h.Accelerators, func(a hardware.Accelerator) card { return card(cmp.Or(known(a.Model), known(a.PCIID))) })
	return m, nil
}

// link is the speed of the best link.
func (m *machine) link() (gbps float64) {
	for _, p := range m.ports {
		gbps = max(gbps, p.gbps)
	}
	return gbps
}

func (c card) String() string { return cmp.Or(string(c), "accelerator") }

func known[T any](fact *T) T {
	var zero T
	return ptr.Deref(fact, zero)
}

// each converts the items of a list, and leaves nil as it is.
func each[T, U any](items []T, convert func(T) U) []U {
	if items == nil {
		return nil
	}
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
