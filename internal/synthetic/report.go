package synthetic

import (
	"fmt"
	"slices"
)

// A reporter describes a machine as the discovery agent does.
type reporter struct {
	machine
	oddities
	dice
}

func (r reporter) inventory() Inventory {
	inventory := Inventory{
		Hostname: r.hostname, Boot: r.boot(), CPU: r.cpu.CPU, Memory: r.memory(), SystemVendor: r.vendor, TPMVersion: r.tpm,
		Disks: r.disks(), GPUs: r.gpus(), Interfaces: r.interfaces(),
	}
	inventory.CPU.Count = r.threads
	inventory.SystemVendor.SerialNumber = fmt.Sprintf("%08X", r.Uint32())
	if !r.vendor.Virtual {
		inventory.BMCAddress = r.address("10.0")
	}
	if r.localhost {
		inventory.Hostname = "localhost"
	}
	if r.placeholders {
		inventory.SystemVendor = SystemVendor{Manufacturer: "To Be Filled By O.E.M.", ProductName: "System Product Name", SerialNumber: "Default string"}
	}
	return inventory
}

func (r reporter) boot() Boot {
	switch {
	case r.secureBoot:
		return Boot{"uefi", "Enabled"}
	case r.uefi:
		return Boot{"uefi", "Disabled"}
	default:
		return Boot{"bios", "NotSupported"}
	}
}

func (r reporter) memory() Memory {
	physical := r.memoryGiB * GiB
	usable := physical - physical/40
	if r.usableMemory {
		return Memory{usable, "meminfo", usable}
	}
	if !r.vendor.Virtual && r.oneIn(3) { // some firmware reports what is left after its own share
		share := pick(r.dice, []int64{1, 96, 384}) * MiB
		physical, usable = physical-share, usable-share
	}
	return Memory{physical, "dmidecode", usable}
}

func (r reporter) gpus() []GPU {
	gpus := slices.Clone(r.display)
	for _, c := range r.machine.cards {
		if r.unnamedCard {
			c.Name = "unknown"
		}
		gpus = append(gpus, c.GPU)
	}
	for i := range gpus {
		gpus[i].Address = fmt.Sprintf("0000:%02x:00.0", 3+0x20*i)
	}
	return gpus
}

func (r reporter) interfaces() []Interface {
	var all []Interface
	for i, p := range r.machine.ports {
		all = append(all, r.physical(i, p))
	}
	addressed := 0
	if r.bond {
		bond := all[0] // it takes its first member's MAC address, and the speed of all of them together
		bond.Name, bond.Type, bond.Vendor, bond.Product = "bond0", "bond", "", ""
		bond.SpeedMbps *= int64(len(all) - 2)
		vlan := bond
		vlan.Name, vlan.Type = "bond0.120", "vlan"
		all = append(all, bond, vlan)
		addressed = len(all) - 1
	}
	all[addressed].IPv4Addresses = []string{r.address(r.site.network) + "/16"}
	return all
}

func (r reporter) physical(i int, p port) Interface {
	speed := int64(-1)
	if p.linked && p.gbps > 0 {
		speed = p.gbps * 1000
	}
	return Interface{
		Name: fmt.Sprintf("ens%df%d", 1+i/2, i%2), Type: "physical", Vendor: p.vendorID, Product: p.deviceID,
		MTU: p.mtu, SpeedMbps: speed, HasCarrier: p.linked,
		MACAddress: fmt.Sprintf("02:00:%02x:%02x:%02x:%02x", byte(r.number>>16), byte(r.number>>8), byte(r.number), i),
		Flags:      []string{"up", "broadcast", "multicast"}, IPv4Addresses: []string{}, IPv6Addresses: []string{},
	}
}

func (r reporter) address(network string) string {
	return fmt.Sprintf("%s.%d.%d", network, byte(r.number>>8), byte(r.number))
}
