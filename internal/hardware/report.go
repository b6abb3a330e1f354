package hardware

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// report is an Agent's inventory. The names are the annotation's; those of the status differ only in case and underscores.
// A source leaves out every zero, so a zero here is never a fact.
type report struct {
	Hostname string `json:"hostname"`
	CPU      struct {
		Count        int      `json:"count"`
		Architecture string   `json:"architecture"`
		ModelName    string   `json:"model_name"`
		Flags        []string `json:"flags"`
	} `json:"cpu"`
	Memory struct {
		PhysicalBytes int64  `json:"physical_bytes"`
		UsableBytes   int64  `json:"usable_bytes"`
		Method        string `json:"physical_bytes_method"`
	} `json:"memory"`
	System reportedSystem `json:"system_vendor"`
	Boot   struct {
		Mode       string `json:"current_boot_mode"`
		SecureBoot string `json:"secure_boot_state"`
	} `json:"boot"`
	TPM        string              `json:"tpm_version"`
	Disks      []reportedDisk      `json:"disks"`
	Interfaces []reportedInterface `json:"interfaces"`
	GPUs       []reportedGPU       `json:"gpus"`
	Truncation struct {
		Type string `json:"type"`
	} `json:"truncation"`
}

type reportedSystem struct {
	Manufacturer string `json:"manufacturer"`
	ProductName  string `json:"product_name"`
	SerialNumber string `json:"serial_number"`
	Virtual      *bool  `json:"virtual"`
}

func (s reportedSystem) describe(virtual *bool) System {
	return System{filledIn(s.Manufacturer), filledIn(s.ProductName), serial(s.SerialNumber), virtual}
}

type reportedDisk struct {
	Name                string `json:"name"`
	Path                string `json:"path"`
	DriveType           string `json:"drive_type"`
	SizeBytes           int64  `json:"size_bytes"`
	Vendor              string `json:"vendor"`
	Model               string `json:"model"`
	Serial              string `json:"serial"`
	WWN                 string `json:"wwn"`
	ByID                string `json:"by_id"`
	ByPath              string `json:"by_path"`
	Holders             string `json:"holders"`
	Removable           bool   `json:"removable"`
	IsInstallationMedia bool   `json:"is_installation_media"`
	Eligibility         struct {
		Reasons []string `json:"not_eligible_reasons"`
	} `json:"installation_eligibility"`
}

type reportedInterface struct {
	Name       string   `json:"name"`
	Type       string   `json:"type"`
	MAC        string   `json:"mac_address"`
	Vendor     string   `json:"vendor"`
	Product    string   `json:"product"`
	SpeedMbps  int64    `json:"speed_mbps"`
	HasCarrier *bool    `json:"has_carrier"`
	IPv4       []string `json:"ipv4_addresses"`
	IPv6       []string `json:"ipv6_addresses"`
}

type reportedGPU struct {
	Address  string `json:"address"`
	VendorID string `json:"vendor_id"`
	DeviceID string `json:"device_id"`
	Name     string `json:"name"`
}

// Firmware can put any byte in a string, and the search for duplicate names is time spent for nothing.
var eitherSpelling = json.JoinOptions(
	json.MatchCaseInsensitiveNames(true), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

func (r *report) read(text []byte) error {
	return json.Unmarshal(text, r, eitherSpelling)
}

// blank is true of a report that says nothing of a machine. One that was truncated to nothing says at least that.
func (r *report) blank() bool {
	return r.Hostname+r.CPU.Architecture+r.CPU.ModelName+r.Boot.Mode+r.TPM+r.Truncation.Type == "" &&
		r.CPU.Count <= 0 && r.Memory.PhysicalBytes <= 0 && r.Memory.UsableBytes <= 0 && r.System == reportedSystem{} &&
		len(r.CPU.Flags)+len(r.Disks)+len(r.Interfaces)+len(r.GPUs) == 0
}
