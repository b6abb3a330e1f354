package synthetic

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// Fleet returns the first n hosts of a seed.
func Fleet(seed uint64, n int) []Host {
	fleet := make([]Host, n)
	for i := range fleet {
		fleet[i] = NewHost(seed, i)
	}
	return fleet
}

// NewHost returns host number i of a seed. Models and rare traps take turns, so that any twenty hosts in a row have them.
func NewHost(seed uint64, i int) Host {
	d := dice{rand.New(rand.NewPCG(seed, uint64(i)))}
	m := models[i%len(models)]
	h := Host{
		Name:     fmt.Sprintf("%08x-%04x-4%03x-8%03x-%012x", d.Uint32(), d.IntN(1<<16), d.IntN(1<<12), d.IntN(1<<12), i),
		Approved: !d.oneIn(8), Connected: !d.oneIn(12), Validated: !d.oneIn(10),
	}
	h.Claimed = h.Claimable() && d.oneIn(3)

	h.SystemVendor, h.CPU = m.vendor, m.cpu
	h.SystemVendor.SerialNumber = fmt.Sprintf("%08X", d.Uint32())
	h.CPU.Count = pick(d, m.threads)
	h.Memory = d.memory(m)
	h.Boot.CurrentBootMode = pick(d, []string{"uefi", "uefi", "uefi", "bios"})
	h.GPUs = d.gpus(m)
	h.Interfaces = d.interfaces(m, i)
	if diskless := i%20 == 9; !diskless {
		h.Disks = d.disks(m)
	}
	if m.vendor.Virtual {
		h.Hostname = fmt.Sprintf("vm-%d.lab.example.com", i)
		return h
	}
	h.Rack = fmt.Sprintf("r%02d", 1+d.IntN(12))
	h.Hostname = fmt.Sprintf("%s-%s-n%d.example.com", pick(d, []string{"ams", "fra"}), h.Rack, i)
	h.BMCAddress = address("198.19", i)
	return h
}

// StorageHost returns a host with 5,000 disks: the largest inventory that queries are meant to cope with. Its Agent is
// close to the size that etcd allows.
func StorageHost() Host {
	h := NewHost(0, 0)
	h.Name, h.Disks = "storage-host", make([]Disk, 5000)
	for i := range h.Disks {
		h.Disks[i] = newDisk(hdd4TB, i, 0)
		h.Disks[i].ID, h.Disks[i].ByPath = h.Disks[i].Path, ""
	}
	return h
}

type dice struct{ *rand.Rand }

func (d dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func pick[T any](d dice, from []T) T { return from[d.IntN(len(from))] }

func (d dice) memory(m model) Memory {
	physical := pick(d, m.memoryGiB) * GiB
	if d.oneIn(3) { // some firmware reports what is left after its own share
		physical -= pick(d, []int64{1, 96, 384}) * MiB
	}
	return Memory{PhysicalBytes: physical, UsableBytes: physical - physical/40}
}

func (d dice) gpus(m model) []GPU {
	gpus := slices.Clone(m.display)
	if len(m.cards) > 0 && d.oneIn(2) {
		gpus = append(gpus, slices.Repeat([]GPU{pick(d, m.cards)}, 1<<d.IntN(3))...)
	}
	for i := range gpus {
		gpus[i].Address = fmt.Sprintf("0000:%02x:00.0", 3+0x20*i)
	}
	return gpus
}

func (d dice) disks(m model) []Disk {
	least := 4
	if m.vendor.Virtual {
		least = 2
	}
	drives := slices.Repeat([]drive{pick(d, m.drives)}, least+d.IntN(m.maxDrives-least+1))
	drives[0] = pick(d, m.drives)
	if m.vendor.Virtual || d.oneIn(2) { // the discovery image, still mounted
		drives = append(drives, optical)
	}
	disks := make([]Disk, len(drives))
	for i, kind := range drives {
		disks[i] = newDisk(kind, i, d.Uint64())
	}
	return disks
}

func newDisk(kind drive, i int, serial uint64) Disk {
	disk := Disk{
		ID:     fmt.Sprintf("/dev/disk/by-id/wwn-0x%016x", serial),
		Name:   "sd" + letters(i),
		ByPath: fmt.Sprintf("/dev/disk/by-path/pci-0000:18:00.0-scsi-0:0:%d:0", i),
		Model:  kind.model, DriveType: kind.driveType, SizeBytes: kind.size, NVMe: kind.nvme,
		Serial:      fmt.Sprintf("%X", serial),
		Eligibility: Eligibility{NotEligibleReasons: []string{}},
	}
	switch {
	case kind == optical:
		disk.Name = "sr0"
		disk.Eligibility.NotEligibleReasons = []string{"An optical drive cannot hold an installation"}
	case kind.size < 100*GB:
		disk.Eligibility.NotEligibleReasons = []string{"The disk is smaller than 100 GB"}
	default:
		disk.Eligibility.Eligible = true
	}
	if kind.nvme {
		disk.Name, disk.ByPath = fmt.Sprintf("nvme%dn1", i), fmt.Sprintf("/dev/disk/by-path/pci-0000:%02x:00.0-nvme-1", 0xc1+i)
	}
	disk.Path = "/dev/" + disk.Name
	return disk
}

// letters counts as Linux names disks: a to z, then aa.
func letters(i int) string {
	if i < 26 {
		return string(rune('a' + i))
	}
	return letters(i/26-1) + letters(i%26)
}

func (d dice) interfaces(m model, host int) []Interface {
	count, speed, vendor := 4+2*d.IntN(2), pick(d, []int64{1000, 10000, 25000, 100000}), "0x15b3"
	if m.vendor.Virtual {
		count, speed, vendor = 2, -1, "0x1af4"
	}
	ports := make([]Interface, count)
	for i := range ports {
		ports[i] = Interface{
			Name: fmt.Sprintf("ens%df%d", 1+i/2, i%2), Vendor: vendor, MTU: 1500, SpeedMbps: -1,
			MACAddress: fmt.Sprintf("02:00:%02x:%02x:%02x:%02x", byte(host>>16), byte(host>>8), byte(host), i),
			Flags:      []string{"up", "broadcast", "multicast"}, IPv4Addresses: []string{}, IPv6Addresses: []string{},
		}
		if i == 0 || d.oneIn(2) {
			ports[i].HasCarrier, ports[i].SpeedMbps, ports[i].MTU = true, speed, pick(d, []int64{1500, 1500, 9000})
		}
	}
	ports[0].IPv4Addresses = []string{address("198.18", host) + "/16"}
	return ports
}

func address(network string, host int) string {
	return fmt.Sprintf("%s.%d.%d", network, byte(host>>8), byte(host))
}
