// Package hardware turns a source's report of a machine into $host: the hardware as a person would describe it, the same
// for every source. It is pure, and imports nothing of the module or of Kubernetes.
package hardware

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Host is $host. A nil pointer or list is null, which always means "not known"; false, 0 and [] are never left out.
// A field's tag "values" lists all that it can be.
type Host struct {
	Hostname     *string       `json:"hostname"`
	CPU          CPU           `json:"cpu"`
	Memory       Memory        `json:"memory"`
	System       System        `json:"system"`
	Boot         Boot          `json:"boot"`
	TPM          *string       `json:"tpm"          values:"2.0,1.2,none"`
	Disks        []Disk        `json:"disks"`
	Volumes      []Volume      `json:"volumes"`
	NICs         []NIC         `json:"nics"`
	Addresses    []string      `json:"addresses"`
	Accelerators []Accelerator `json:"accelerators"`
}

// JSON is the host as a query sees it. Equal hosts give equal bytes.
func (h *Host) JSON() []byte {
	// Only bad UTF-8 or a number that is not finite could fail. The first is allowed, and the second is never made.
	text, _ := json.Marshal(h, json.FormatNilSliceAsNull(true), jsontext.AllowInvalidUTF8(true))
	return text
}

// CPU is all of a host's processors. Count is in threads.
type CPU struct {
	Count  *int     `json:"count"`
	Arch   *string  `json:"arch"   values:"x86_64,aarch64,ppc64le,s390x,riscv64,loongarch64"`
	Vendor *string  `json:"vendor" values:"intel,amd,ampere,arm,nvidia,ibm"`
	Model  *string  `json:"model"`
	Flags  []string `json:"flags"`
}

// Memory is what is installed.
type Memory struct {
	GiB *float64 `json:"gib"`
}

// System is the machine as its firmware names it.
type System struct {
	Vendor  *string `json:"vendor"`
	Model   *string `json:"model"`
	Serial  *string `json:"serial"`
	Virtual *bool   `json:"virtual"`
}

// Boot is how the host was started.
type Boot struct {
	UEFI       *bool `json:"uefi"`
	SecureBoot *bool `json:"secureBoot"`
}

// Disk is a fixed local drive.
type Disk struct {
	Name  *string `json:"name"`
	Kind  *string `json:"kind"  values:"nvme,ssd,hdd"`
	GB    *int64  `json:"gb"`
	Model *string `json:"model"`
}

// Volume is a SAN volume, however many paths lead to it.
type Volume struct {
	Name *string `json:"name"`
	Kind *string `json:"kind" values:"fc,iscsi"`
	GB   *int64  `json:"gb"`
}

// NIC is a physical port.
type NIC struct {
	Name      *string  `json:"name"`
	MAC       *string  `json:"mac"`
	Gbps      *float64 `json:"gbps"`
	Vendor    *string  `json:"vendor" values:"intel,mellanox,broadcom,marvell,amd,chelsio,cisco,realtek,huawei,netronome,ibm,amazon,google,microsoft,vmware,virtio"`
	PCIID     *string  `json:"pciID"`
	Addresses []string `json:"addresses"`
}

// Accelerator is a compute card.
type Accelerator struct {
	Vendor *string `json:"vendor" values:"nvidia,amd,intel"`
	Model  *string `json:"model"`
	PCIID  *string `json:"pciID"`
}
