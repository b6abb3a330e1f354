package synthetic

import (
	"cmp"
	"fmt"
)

const byPath = "/dev/disk/by-path/"

// disks lists every block device that the kernel sees.
func (r reporter) disks() []Disk {
	var list diskList
	cardWWN := r.wwn()
	for i, kind := range r.machine.drives {
		switch disk := r.disk(kind); {
		case kind.nvme:
			disk.Name, disk.WWN = fmt.Sprintf("nvme%dn1", i), "eui."+disk.WWN[2:]
			list.add(disk.at("pci-0000:%02x:00.0-nvme-1", 0xc1+i))
		case r.raid:
			disk.WWN = cardWWN
			list.add(disk.at("pci-0000:18:00.0-scsi-0:2:%d:0", i))
		case r.dualPath && kind == hdd4TB:
			list.addPaths(disk, 2, "pci-0000:18:00.0-sas-exp0x500304800000007%d-phy%d-lun-0", i)
		default:
			list.add(disk.at("pci-0000:18:00.0-scsi-0:0:%d:0", i))
		}
	}
	for lun, kind := range r.volumes {
		if kind == fcVolume {
			list.addPaths(r.disk(kind), 4, "pci-0000:5e:00.0-fc-0x500009730000000%d-lun-%d", lun)
		} else {
			list.addPaths(r.disk(kind), 2, "ip-192.0.2.1%d:3260-iscsi-iqn.2001-04.com.example:array-lun-%d", lun)
		}
	}
	for _, disk := range r.media() {
		disk.Removable = true
		list.add(disk)
	}
	return list.all
}

func (r reporter) media() (media []Disk) {
	const usb = "pci-0000:00:14.0-usb-0:%s:1.0-scsi-0:0:0:%d"
	image := Disk{Name: "sr0", DriveType: "ODD", Model: "Virtual_CD", SizeBytes: 1140850688} // the discovery image, still mounted
	if r.vendor.Virtual && !r.diskless {
		media = append(media, image.at("pci-0000:00:1f.2-ata-1"))
	}
	if r.virtualFloppy {
		media = append(media, image.at(usb, "14.2", 0), Disk{DriveType: "HDD", Model: "Virtual_Floppy"}.at(usb, "14.2", 1))
	}
	if r.usbStick {
		media = append(media, Disk{DriveType: "HDD", Model: "Extreme_Pro", SizeBytes: 128043712512}.at(usb, "3", 0))
	}
	return media
}

func (r reporter) disk(kind drive) Disk {
	return Disk{DriveType: kind.driveType, Model: kind.model, SizeBytes: kind.size, Serial: fmt.Sprintf("%08X", r.Uint32()), WWN: r.wwn()}
}

func (r reporter) wwn() string { return fmt.Sprintf("0x5%015x", r.Uint64()>>4) }

func (d Disk) at(busPath string, args ...any) Disk {
	d.ByPath = byPath + fmt.Sprintf(busPath, args...)
	return d
}

// A diskList names devices in the order in which they are found.
type diskList struct {
	all          []Disk
	scsi, mapped int
}

func (l *diskList) add(d Disk) {
	if d.Name == "" {
		d.Name = "sd" + letters(l.scsi)
		l.scsi++
	}
	d.Path = "/dev/" + d.Name
	d.ID = cmp.Or(d.ByPath, d.Path)
	switch {
	case d.DriveType == "ODD":
		d.Eligibility.NotEligibleReasons = []string{"An optical drive cannot hold an installation"}
	case d.SizeBytes < 100*GB:
		d.Eligibility.NotEligibleReasons = []string{"The disk is smaller than 100 GB"}
	default:
		d.Eligibility = Eligibility{Eligible: true, NotEligibleReasons: []string{}}
	}
	l.all = append(l.all, d)
}

// addPaths adds a drive once for each path, and once more as the device that joins them. busPath takes the number of
// the path and the unit.
func (l *diskList) addPaths(d Disk, paths int, busPath string, unit int) {
	d.Holders = fmt.Sprintf("dm-%d", l.mapped)
	l.mapped++
	for path := range paths {
		l.add(d.at(busPath, path, unit))
	}
	l.add(Disk{Name: d.Holders, DriveType: "Multipath", SizeBytes: d.SizeBytes, WWN: d.WWN})
}

// letters counts as Linux names disks: a to z, then aa.
func letters(i int) string {
	if i < 26 {
		return string(rune('a' + i))
	}
	return letters(i/26-1) + letters(i%26)
}
