package synthetic

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// details describes the machine as Metal3 does after an inspection by Ironic.
func (h Host) details() object {
	vendor := h.SystemVendor
	return withoutZeros(object{
		"hostname": h.Hostname, "ramMebibytes": h.machine.memoryGiB * GiB / MiB, "nics": h.detailedNICs(), "storage": h.detailedDisks(),
		"cpu": object{
			"arch": h.CPU.Architecture, "count": h.CPU.Count, "model": h.CPU.ModelName, "clockMegahertz": 3200,
			"flags": slices.Sorted(slices.Values(h.CPU.Flags)),
		},
		"firmware":     object{"bios": object{"date": "03/14/2024", "vendor": vendor.Manufacturer, "version": "1.13.2"}},
		"systemVendor": object{"manufacturer": vendor.Manufacturer, "productName": vendor.ProductName, "serialNumber": vendor.SerialNumber},
	})
}

// detailedNICs gives what a port can do, link or not, and lists an interface once for each family of its addresses.
func (h Host) detailedNICs() (nics []object) {
	for i, found := range h.Interfaces {
		nic := object{"name": found.Name, "mac": found.MACAddress, "pxe": i == 0}
		if i < len(h.machine.ports) {
			nic["model"], nic["speedGbps"] = found.Vendor+" "+found.Product, h.machine.ports[i].gbps
			nic["pciAddress"] = fmt.Sprintf("0000:%02x:00.%d", 0x31+i/2, i%2)
		}
		addresses := []string{""}
		if len(found.IPv4Addresses) > 0 {
			address, _, _ := strings.Cut(found.IPv4Addresses[0], "/")
			addresses = []string{address, fmt.Sprintf("fe80::%x%%%s", uint16(h.machine.number+1), found.Name)}
		}
		for _, address := range addresses {
			nic["ip"] = address
			nics = append(nics, withoutZeros(nic))
		}
	}
	return nics
}

// detailedDisks has no optical or empty drive. It has USB sticks, and each path to a drive, as multipath is not running.
func (h Host) detailedDisks() (disks []object) {
	for i, d := range h.Disks {
		if d.DriveType == "ODD" || d.DriveType == "Multipath" || d.SizeBytes == 0 {
			continue
		}
		kind := "HDD"
		if strings.HasPrefix(d.Name, "nvme") {
			kind = "NVME"
		} else if d.DriveType == "SSD" {
			kind = "SSD"
		}
		name := cmp.Or(d.ByPath, d.Path)
		disk := object{
			"name": name, "alternateNames": []string{d.Path, name}, "type": kind, "rotational": kind == "HDD",
			"sizeBytes": d.SizeBytes, "model": d.Model, "serialNumber": d.Serial, "wwn": d.WWN,
		}
		if h.oddities.raid && d.Model == raidVolume.model {
			disk["wwnVendorExtension"], disk["wwnWithExtension"] = fmt.Sprintf("0x%016x", i+1), fmt.Sprintf("%s%016x", d.WWN, i+1)
		}
		disks = append(disks, withoutZeros(disk))
	}
	return disks
}

// withoutZeros gives a copy as Metal3 would store it.
func withoutZeros(fields object) object {
	fields = maps.Clone(fields)
	maps.DeleteFunc(fields, func(_ string, value any) bool { return reflect.ValueOf(value).IsZero() })
	return fields
}
