package hardware

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/go-json-experiment/json"
)

// NotInMetal3 has the fields of $host that FromMetal3 always leaves null.
var NotInMetal3 = []string{"$host.accelerators", "$host.boot.secureBoot", "$host.boot.uefi", "$host.tpm"}

// details is Metal3's hardware details. Ironic writes them, and so does assisted-service, in two ways, from an Agent's
// inventory. Nothing says who did. A zero is left out or stands for a failed reading, so it is never a fact.
type details struct {
	Hostname string `json:"hostname"`
	CPU      struct {
		Count int      `json:"count"`
		Arch  string   `json:"arch"`
		Model string   `json:"model"`
		Flags []string `json:"flags"`
	} `json:"cpu"`
	RAMMebibytes uint32         `json:"ramMebibytes"`
	System       reportedSystem `json:"systemVendor"`
	Storage      []detailedDisk `json:"storage"`
	NICs         []detailedNIC  `json:"nics"`
}

// FromMetal3 reads a HardwareData's spec.hardware or a BareMetalHost's status.hardware. After an error the host has to wait.
func FromMetal3(text []byte) (*Host, error) {
	var d details
	if err := json.Unmarshal(text, &d, eitherSpelling); err != nil {
		return nil, fmt.Errorf("the hardware details cannot be read: %w", err)
	}
	h := d.host()
	if reflect.ValueOf(*h).IsZero() {
		return nil, errors.New("the hardware details describe no hardware")
	}
	return h, nil
}

func (d *details) host() *Host {
	h := &Host{Hostname: ownName(d.Hostname), CPU: processors(d.CPU.Count, d.CPU.Arch, d.CPU.Model, d.CPU.Flags)}
	h.System = d.System.describe(d.virtual(h.CPU))
	virtual := isTrue(h.System.Virtual)
	h.Memory = d.memory(virtual)
	if len(d.Storage) > 0 && !slices.ContainsFunc(d.Storage, detailedDisk.madeUp) {
		h.Disks, h.Volumes = storage(each(d.Storage, detailedDisk.device))
	}
	// assisted-service lists no port of a bond, and Ironic may have seen no address, so finding none is no fact.
	nics, addresses := network(links(d.NICs), virtual)
	if len(nics) > 0 {
		h.NICs = nics
	}
	if len(addresses) > 0 {
		h.Addresses = addresses
	}
	return h
}

// virtual has no word of an agent to go by, so it takes an x86 CPU or a known maker to call a host physical.
func (d *details) virtual(cpu CPU) *bool {
	switch {
	case d.System.isGuest(cpu.Flags):
		return new(true)
	case d.CPU.Arch == "x86_64" && cpu.Flags != nil || d.System.madeBy(serverMakers):
		return new(false)
	}
	return nil
}

// memory has one figure, which is the kernel's where the firmware gave none. A server's firmware gives whole GiB,
// or counts its flash chip on top of a round size.
func (d *details) memory(virtual bool) Memory {
	size := int64(d.RAMMebibytes) * mib
	if virtual || size%gib == 0 || size%(32*gib) <= 64*mib {
		return installed(size, 0, virtual)
	}
	return installed(0, size, virtual)
}
