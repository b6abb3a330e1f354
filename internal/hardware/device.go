package hardware

import (
	"slices"
	"strings"
)

// medium is what a block device is. Those from fibreChannel on are reached over a network.
type medium int

const (
	someDrive medium = iota
	spinning
	flash
	nvme
	noDrive
	multipath
	fibreChannel
	iSCSI
	remote
)

func (m medium) isSAN() bool { return m >= fibreChannel }

// device is a block device, as any source lists it.
type device struct {
	name                  string // the kernel's, such as sda
	medium                medium
	bytes                 int64
	vendor, model, serial string
	wwn                   string // as worldWideName gives it
	busPath               string // udev's, as in /dev/disk/by-path
	holders               string // the names of the devices that are built on it, with commas between
	removable             bool
}

var (
	// Optical and floppy drives, memory, and devices made of other devices.
	notDriveNames = []string{"sr", "scd", "fd", "loop", "ram", "zram", "pmem", "mtd", "md", "dm-", "bcache", "drbd", "nbd", "zd"}

	// These tell a BMC's media and card readers where there is no bus path, which an agent drops when two devices share it.
	bmcVendors  = []string{"idrac", "ilo", "hp ilo", "xcc", "imm", "ami", "aten", "ipmi", "ibmc", "bmc", "openbmc", "avocent", "virtual"}
	mediaModels = []string{
		"floppy", "cdrom", "cd-rom", "dvd", "virtual cd", "virtual fdd", "virtual hdisk", "virtual media", "virtual flash", "vflash",
		"vkvm", "cimc", "gadget", "usb", "idsdm", "dual sd", "internal sd", "sd/mmc", "sd card", "card reader", "flash reader", "rdx",
	}
	// These make drives too, and hypervisors and SANs also call a disk virtual, so it takes both to tell a BMC's.
	serverVendors = []string{"cisco", "lenovo", "huawei", "fujitsu", "linux"}

	// An optical drive that is listed by its bus path may have no other sign.
	opticalVendors = []string{"hl-dt-st", "plds", "tsstcorp", "teac", "matshita", "optiarc", "necvmwar"}

	// An array shows these to every host, to take commands.
	controlModels = []string{"lunz", "universal xport"}

	// NVMe over fabrics has the names of local NVMe and often no bus path, so only the model tells it.
	arrayModels = []string{
		"ontap", "netapp e-series", "flasharray", "powerstore", "powermax", "powerflex", "alletra", "ibm 2145", "flashsystem",
		"hitachi svos", "huawei-xsg1", "lightos", "vastdata", "bdev controller",
	}
)

// emptyTray is the size that the kernel gives an optical drive with no disc.
const emptyTray = gib - 512

// judge is what the device really is. Its name and bus come first, since old agents know only HDD and SSD.
func (d *device) judge() medium {
	model := strings.ToLower(words(d.model))
	switch {
	case d.bytes <= 0 || d.medium == noDrive || slices.Contains(controlModels, model):
		return noDrive
	case d.medium == multipath:
		return multipath
	case hasPrefix(d.name, notDriveNames...) || d.isNVMe() && strings.Contains(d.name, "c"): // nvme0c1n1 is a path to nvme0n1
		return noDrive
	}
	if fabric := d.fabric(model); fabric.isSAN() {
		return fabric
	}
	switch {
	case d.isNVMe():
		return nvme
	case d.isMedia(model):
		return noDrive
	}
	return d.medium
}

func (d *device) fabric(model string) medium {
	switch {
	case d.onBus("iscsi"):
		return iSCSI
	case d.onBus("fc"), d.onBus("zfcp"):
		return fibreChannel
	case hasPrefix(d.name, "dasd", "rbd", "scini"):
		return remote
	case d.isNVMe() && !d.medium.isSAN() && (d.onBus("tcp") || d.onBus("rdma") || model == "linux" || contains(model, arrayModels...)):
		return remote
	}
	return d.medium
}

// isMedia is true of what can be taken out, or is not there at all.
func (d *device) isMedia(model string) bool {
	vendor := strings.ToLower(words(d.vendor))
	return d.removable && d.mayBeCard() ||
		strings.Contains(d.busPath, "usb") || slices.Contains(bmcVendors, vendor) || contains(model, mediaModels...) ||
		slices.Contains(opticalVendors, vendor) || d.bytes == emptyTray ||
		slices.Contains(serverVendors, vendor) && strings.HasPrefix(model, "virtual")
}

// mayBeCard backs up the flag "removable", which drives in hot-plug bays and all volumes of Adaptec's RAID cards have too.
func (d *device) mayBeCard() bool {
	if d.busPath == "" { // It may be on USB, where sticks are larger.
		return d.bytes <= 512*gib
	}
	return d.bytes <= 64*gib && (d.wwn == "" || !d.onBus("ata") && !d.onBus("sas"))
}

func (d *device) isNVMe() bool {
	return d.medium == nvme || strings.HasPrefix(d.name, "nvme") || d.onBus("nvme")
}

func (d *device) onBus(bus string) bool {
	path := strings.TrimPrefix(d.busPath, "/dev/disk/by-path/")
	return strings.HasPrefix(path, bus+"-") || strings.Contains(path, "-"+bus+"-")
}
