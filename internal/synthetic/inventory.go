package synthetic

import "slices"

// Inventory is a host's report. It encodes as assisted-service's REST API and the inventory annotation spell it.
type Inventory struct {
	Hostname     string       `json:"hostname,omitempty"`
	BMCAddress   string       `json:"bmc_address,omitempty"`
	Boot         Boot         `json:"boot"`
	CPU          CPU          `json:"cpu"`
	Memory       Memory       `json:"memory"`
	SystemVendor SystemVendor `json:"system_vendor"`
	TPMVersion   string       `json:"tpm_version,omitempty"`
	Disks        []Disk       `json:"disks,omitempty"`
	GPUs         []GPU        `json:"gpus,omitempty"`
	Interfaces   []Interface  `json:"interfaces,omitempty"`
}

// Boot is how a host was started.
type Boot struct {
	CurrentBootMode string `json:"current_boot_mode,omitempty"`
	SecureBootState string `json:"secure_boot_state,omitempty"`
}

// CPU describes a host's processors. Count is in threads.
type CPU struct {
	Architecture string   `json:"architecture,omitempty"`
	Count        int64    `json:"count,omitempty"`
	ModelName    string   `json:"model_name,omitempty"`
	Flags        []string `json:"flags,omitempty"`
}

func (c CPU) canVirtualize() bool {
	return slices.Contains(c.Flags, "vmx") || slices.Contains(c.Flags, "svm")
}

// Memory is a host's RAM.
type Memory struct {
	PhysicalBytes       int64  `json:"physical_bytes,omitempty"`
	PhysicalBytesMethod string `json:"physical_bytes_method,omitempty"`
	UsableBytes         int64  `json:"usable_bytes,omitempty"`
}

// SystemVendor says who made a host.
type SystemVendor struct {
	Manufacturer string `json:"manufacturer,omitempty"`
	ProductName  string `json:"product_name,omitempty"`
	SerialNumber string `json:"serial_number,omitempty"`
	Virtual      bool   `json:"virtual,omitempty"`
}

// Disk is a block device: a drive, one path to it, the device that joins such paths, or removable media.
type Disk struct {
	ID          string      `json:"id"`
	Name        string      `json:"name"`
	Path        string      `json:"path"`
	ByPath      string      `json:"by_path,omitempty"`
	DriveType   string      `json:"drive_type"`
	Model       string      `json:"model,omitempty"`
	Serial      string      `json:"serial,omitempty"`
	WWN         string      `json:"wwn,omitempty"`
	SizeBytes   int64       `json:"size_bytes,omitempty"`
	Removable   bool        `json:"removable,omitempty"`
	Holders     string      `json:"holders,omitempty"`
	Eligibility Eligibility `json:"installation_eligibility"`
}

// Eligibility says whether OpenShift can be installed on a disk.
type Eligibility struct {
	Eligible           bool     `json:"eligible,omitempty"`
	NotEligibleReasons []string `json:"not_eligible_reasons"`
}

// GPU is an accelerator or a mere display adapter.
type GPU struct {
	Address  string `json:"address"`
	Vendor   string `json:"vendor"`
	VendorID string `json:"vendor_id"`
	Name     string `json:"name"`
	DeviceID string `json:"device_id"`
}

// Interface is a network port, a bond or a VLAN. SpeedMbps is -1 without a link, and on virtual ports.
type Interface struct {
	Name          string   `json:"name"`
	Type          string   `json:"type"`
	MACAddress    string   `json:"mac_address"`
	Vendor        string   `json:"vendor,omitempty"`
	Product       string   `json:"product,omitempty"`
	MTU           int64    `json:"mtu"`
	SpeedMbps     int64    `json:"speed_mbps"`
	HasCarrier    bool     `json:"has_carrier,omitempty"`
	Flags         []string `json:"flags"`
	IPv4Addresses []string `json:"ipv4_addresses"`
	IPv6Addresses []string `json:"ipv6_addresses"`
}
