package hardware

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// FromAnnotation reads an Agent's inventory annotation. hostname is its spec.hostname. After an error the host has to wait.
func FromAnnotation(text []byte, hostname string) (*Host, error) {
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, errors.New("the inventory annotation is empty")
	}
	var r report
	if err := r.read(text); err != nil {
		return nil, fmt.Errorf("the inventory annotation cannot be read: %w", err)
	}
	if r.blank() {
		return nil, errors.New("the inventory annotation describes no hardware")
	}
	return r.host(hostname), nil
}

// FromStatus reads an Agent's status.inventory. What only the annotation knows is null.
func FromStatus(inventory []byte, hostname string) (*Host, error) {
	var r report
	if err := r.read(inventory); err != nil {
		return nil, fmt.Errorf("status.inventory cannot be read: %w", err)
	}
	return r.host(hostname), nil
}

var (
	bootModes        = map[string]bool{"uefi": true, "bios": false}
	secureBootStates = map[string]bool{"enabled": true, "disabled": false, "notsupported": false}
	tpmVersions      = map[string]string{"2.0": "2.0", "1.2": "1.2", "none": "none"}

	driveTypes = map[string]medium{
		"hdd": spinning, "ssd": flash, "fc": fibreChannel, "iscsi": iSCSI, "multipath": multipath,
		"eckd": remote, "eckd (ese)": remote, "fba": remote,
		"odd": noDrive, "fdd": noDrive, "lvm": noDrive, "raid": noDrive, "virtual": noDrive,
	}
)

func (r *report) host(hostname string) *Host {
	virtual := r.virtual()
	h := &Host{
		Hostname: cmp.Or(known(hostname), ownName(r.Hostname)),
		CPU:      processors(r.CPU.Count, r.CPU.Architecture, r.CPU.ModelName, r.CPU.Flags),
		Memory:   r.memory(isTrue(virtual)),
		System:   System{filledIn(r.System.Manufacturer), filledIn(r.System.ProductName), serial(r.System.SerialNumber), virtual},
		Boot:     Boot{lookUp(bootModes, strings.ToLower(r.Boot.Mode)), lookUp(secureBootStates, strings.ToLower(r.Boot.SecureBoot))},
		TPM:      lookUp(tpmVersions, r.TPM),
	}
	// An appliance's agent reports one made-up drive in place of the real ones.
	if r.Disks != nil && r.Truncation.Type == "" && !slices.ContainsFunc(r.Disks, reportedDisk.madeUp) {
		h.Disks, h.Volumes = storage(each(r.Disks, reportedDisk.device))
	}
	// A partial truncation drops disks alone.
	if r.Truncation.Type != "" && r.Truncation.Type != "partial" {
		return h
	}
	if r.Interfaces != nil {
		h.NICs, h.Addresses = network(r.links(), isTrue(virtual))
	}
	if r.GPUs != nil {
		h.Accelerators = accelerators(each(r.GPUs, reportedGPU.card))
	}
	return h
}

// virtual reads a missing flag as false only beside other facts: an agent that cannot read the firmware leaves out all of them.
func (r *report) virtual() *bool {
	switch {
	case isTrue(r.System.Virtual) || slices.Contains(r.CPU.Flags, "hypervisor"):
		return new(true)
	case r.System == reportedSystem{}:
		return nil
	}
	return new(false)
}

func (r *report) memory(virtual bool) Memory {
	if r.Memory.Method == "meminfo" {
		return installed(0, r.Memory.PhysicalBytes, virtual)
	}
	return installed(r.Memory.PhysicalBytes, r.Memory.UsableBytes, virtual)
}

// links reads a missing carrier as no link, unless no interface has one: the report itself came over some link.
func (r *report) links() []link {
	tellsCarrier := slices.ContainsFunc(r.Interfaces, func(i reportedInterface) bool { return i.HasCarrier != nil })
	return each(r.Interfaces, func(i reportedInterface) link {
		if tellsCarrier && !isTrue(i.HasCarrier) {
			i.SpeedMbps = 0
		}
		return link{
			name: i.Name, mac: strings.ToLower(i.MAC), id: parsePCIID(i.Vendor, i.Product), mbps: i.SpeedMbps,
			addresses: parseAddresses(i.IPv4, i.IPv6), hardware: i.Type == "physical", software: i.Type != "" && i.Type != "physical",
		}
	})
}

func (d reportedDisk) madeUp() bool {
	return strings.HasPrefix(d.Name, "dm-") && d.DriveType == "SSD" && d.SizeBytes == 100<<30
}

func (d reportedDisk) device() device {
	return device{
		name:   cmp.Or(d.Name, strings.TrimPrefix(d.Path, "/dev/")),
		medium: driveTypes[strings.ToLower(d.DriveType)],
		bytes:  d.SizeBytes, vendor: d.Vendor, model: d.Model, serial: d.Serial, busPath: d.ByPath, holders: d.Holders,
		wwn: cmp.Or(worldWideName(d.WWN), worldWideName(d.ByID)),
		// The status has neither flag, but it has the reasons that the agent gave for them.
		removable: d.Removable || d.IsInstallationMedia || slices.ContainsFunc(d.Eligibility.Reasons, func(reason string) bool {
			return hasPrefix(reason, "Disk is removable", "Disk appears to be an ISO")
		}),
	}
}

func (g reportedGPU) card() card {
	return card{id: parsePCIID(g.VendorID, g.DeviceID), name: g.Name, address: g.Address}
}
