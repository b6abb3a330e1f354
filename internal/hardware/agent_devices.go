package hardware

import (
	"cmp"
	"slices"
	"strings"
)

var driveTypes = map[string]medium{
	"hdd": spinning, "ssd": flash, "fc": fibreChannel, "iscsi": iSCSI, "multipath": multipath,
	"eckd": remote, "eckd (ese)": remote, "fba": remote,
	"odd": noDrive, "fdd": noDrive, "lvm": noDrive, "raid": noDrive, "virtual": noDrive,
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

func (d reportedDisk) madeUp() bool { return d.DriveType == "SSD" && isAppliances(d.Name, d.SizeBytes) }

// isAppliances is true of the drive that an appliance's agent makes up.
func isAppliances(name string, bytes int64) bool {
	return strings.HasPrefix(name, "dm-") && bytes == 100*gib
}

func (d reportedDisk) device() device {
	wwn := cmp.Or(worldWideName(d.WWN), worldWideName(d.ByID))
	// The status has neither flag, but it has the reasons that the agent gave for them.
	removable := d.Removable || d.refusedAs("Disk is removable")
	hasImage := d.IsInstallationMedia || d.refusedAs("Disk appears to be an ISO")
	return device{
		name:   cmp.Or(d.Name, strings.TrimPrefix(d.Path, "/dev/")),
		medium: driveTypes[strings.ToLower(d.DriveType)],
		bytes:  d.SizeBytes, vendor: d.Vendor, model: d.Model, serial: d.Serial, busPath: d.ByPath, holders: d.Holders,
		wwn: wwn, removable: removable || hasImage && wwn == "", // The image may have been written to a real drive.
	}
}

func (d reportedDisk) refusedAs(reason string) bool {
	return slices.ContainsFunc(d.Eligibility.Reasons, func(given string) bool { return strings.HasPrefix(given, reason) })
}

func (g reportedGPU) card() card {
	return card{id: parsePCIID(g.VendorID, g.DeviceID), name: g.Name, address: g.Address}
}
