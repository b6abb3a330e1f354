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
		return nil, fmt.Errorf("the inventory annotation cannot be read: %s", whyUnreadable(err))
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
)

func (r *report) host(hostname string) *Host {
	virtual := r.virtual()
	h := &Host{
		Hostname: cmp.Or(known(hostname), ownName(r.Hostname)),
		CPU:      processors(r.CPU.Count, r.CPU.Architecture, r.CPU.ModelName, r.CPU.Flags),
		Memory:   r.memory(isTrue(virtual)),
		System:   r.System.describe(virtual),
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
	case isTrue(r.System.Virtual) || r.System.isGuest(r.CPU.Flags):
		return new(true)
	case r.System == reportedSystem{} || r.CPU.Architecture != "x86_64" && r.System.madeBy(cloudMakers):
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
