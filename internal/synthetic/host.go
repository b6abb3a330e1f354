// Package synthetic makes seeded fleets of Agents that have the size, the variety and the traps of real ones, and rules
// for them whose right answers are known in plain Go. It is the oracle of tests and benchmarks, so it may not import the
// product: no query runs here.
package synthetic

import "slices"

// Sizes as inventories give them: memory is sold in GiB, disks in GB and TB.
const (
	MiB int64 = 1 << 20
	GiB int64 = 1 << 30
	GB  int64 = 1e9
	TB  int64 = 1e12
)

// Host is everything that is known about one Agent.
type Host struct {
	Inventory

	Name string // the Agent's name, a UUID
	Rack string // such as "r07", as it stands in the host name; empty if it does not

	Approved, Connected, Validated bool
	Claimed                        bool // bound to a cluster by a NodePool
}

// Inventory encodes as an Agent's .status.inventory: false, zero and empty lists are left out.
type Inventory struct {
	Hostname     string       `json:"hostname,omitempty"`
	BMCAddress   string       `json:"bmcAddress,omitempty"`
	Boot         Boot         `json:"boot"`
	CPU          CPU          `json:"cpu"`
	Memory       Memory       `json:"memory"`
	SystemVendor SystemVendor `json:"systemVendor"`
	Disks        []Disk       `json:"disks,omitempty"`
	GPUs         []GPU        `json:"gpus,omitempty"`
	Interfaces   []Interface  `json:"interfaces,omitempty"`
}

// Boot is how a host was started.
type Boot struct {
	CurrentBootMode string `json:"currentBootMode,omitempty"`
}

// CPU describes a host's processors. Count is in threads.
type CPU struct {
	Architecture string   `json:"architecture,omitempty"`
	Count        int64    `json:"count,omitempty"`
	ModelName    string   `json:"modelName,omitempty"`
	Flags        []string `json:"flags,omitempty"`
}

// Memory is a host's RAM.
type Memory struct {
	PhysicalBytes int64 `json:"physicalBytes,omitempty"`
	UsableBytes   int64 `json:"usableBytes,omitempty"`
}

// SystemVendor says who made a host.
type SystemVendor struct {
	Manufacturer string `json:"manufacturer,omitempty"`
	ProductName  string `json:"productName,omitempty"`
	SerialNumber string `json:"serialNumber,omitempty"`
	Virtual      bool   `json:"virtual,omitempty"`
}

// Disk is a block device. DriveType is HDD, SSD (NVMe too) or ODD, an optical drive.
type Disk struct {
	ID          string      `json:"id"`
	Name        string      `json:"name"`
	Path        string      `json:"path"`
	ByPath      string      `json:"byPath,omitempty"`
	DriveType   string      `json:"driveType"`
	Model       string      `json:"model"`
	Serial      string      `json:"serial"`
	SizeBytes   int64       `json:"sizeBytes,omitempty"`
	Eligibility Eligibility `json:"installationEligibility"`
	NVMe        bool        `json:"-"`
}

// Eligibility says whether OpenShift can be installed on a disk.
type Eligibility struct {
	Eligible           bool     `json:"eligible,omitempty"`
	NotEligibleReasons []string `json:"notEligibleReasons"`
}

// GPU is an accelerator or a mere display adapter.
type GPU struct {
	Address     string `json:"address"`
	Vendor      string `json:"vendor"`
	VendorID    string `json:"vendorID"`
	Name        string `json:"name"`
	DeviceID    string `json:"deviceID"`
	Accelerator bool   `json:"-"`
}

// Interface is a network port. SpeedMbps is -1 without a link, and on virtual ports.
type Interface struct {
	Name          string   `json:"name"`
	MACAddress    string   `json:"macAddress"`
	Vendor        string   `json:"vendor"`
	MTU           int64    `json:"mtu"`
	SpeedMbps     int64    `json:"speedMbps"`
	HasCarrier    bool     `json:"hasCarrier,omitempty"`
	Flags         []string `json:"flags"`
	IPv4Addresses []string `json:"ipV4Addresses"`
	IPv6Addresses []string `json:"ipV6Addresses"`
}

// Claimable reports whether a NodePool could take the host.
func (h Host) Claimable() bool {
	return h.Approved && h.Connected && h.Validated && !h.Claimed
}

// CanVirtualize reports whether the CPU offers Intel's or AMD's hardware virtualization.
func (h Host) CanVirtualize() bool {
	return slices.Contains(h.CPU.Flags, "vmx") || slices.Contains(h.CPU.Flags, "svm")
}

// Accelerators returns the GPUs that are more than display adapters.
func (h Host) Accelerators() []GPU {
	return slices.DeleteFunc(slices.Clone(h.GPUs), func(g GPU) bool { return !g.Accelerator })
}

// CountDisks counts the disks that pass the test. Optical drives never count.
func (h Host) CountDisks(test func(Disk) bool) (n int64) {
	for _, d := range h.Disks {
		if d.DriveType != "ODD" && test(d) {
			n++
		}
	}
	return n
}

// StorageBytes is the capacity of all disks but optical drives.
func (h Host) StorageBytes() (total int64) {
	for _, d := range h.Disks {
		if d.DriveType != "ODD" {
			total += d.SizeBytes
		}
	}
	return total
}

// FastestLinkMbps is the speed of the fastest port, or 0 if none has a known speed.
func (h Host) FastestLinkMbps() (fastest int64) {
	for _, port := range h.Interfaces {
		fastest = max(fastest, port.SpeedMbps)
	}
	return fastest
}
