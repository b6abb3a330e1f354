package synthetic

import (
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// BMCAddress and BMCSecret stand in every full-size BareMetalHost, so that a test can tell when one has leaked.
const (
	BMCAddress = "bmc-that-must-not-leak.example.com"
	BMCSecret  = "credentials-that-must-not-leak"
)

// BareMetalHost returns the host's full-size BareMetalHost, status included. It has the Agent's name, and is as Claimable:
// one that is not Approved is paused, one that is not Connected has an error, and one that is not Validated is being prepared.
func (h Host) BareMetalHost(namespace string) *unstructured.Unstructured {
	address := fmt.Sprintf("redfish://%s/redfish/v1/Systems/%d", BMCAddress, h.machine.number)
	metadata := object{"namespace": namespace, "name": h.Name}
	spec := object{
		"architecture": h.CPU.Architecture, "automatedCleaningMode": "metadata", "bootMode": "UEFI", "online": h.Claimed,
		"bmc": object{"address": address, "credentialsName": BMCSecret}, "bootMACAddress": h.Interfaces[0].MACAddress,
	}
	status := h.metal3Status(namespace)
	if h.Claimed {
		machine := fmt.Sprint("machine-", h.machine.number)
		metadata["labels"] = object{"cluster.x-k8s.io/cluster-name": "workload"}
		spec["userData"] = object{"namespace": namespace, "name": machine + "-" + BMCSecret}
		spec["consumerRef"] = object{
			"apiVersion": "infrastructure.cluster.x-k8s.io/v1beta1", "kind": "Metal3Machine", "namespace": namespace, "name": machine,
		}
	}
	if !h.Approved {
		metadata["annotations"] = object{"baremetalhost.metal3.io/paused": ""}
	}
	if !h.Connected {
		maps.Copy(status, object{
			"operationalStatus": "error", "errorCount": 1, "errorType": "power management error",
			"errorMessage": fmt.Sprintf("No answer from %s with the secret %s", address, BMCSecret),
		})
	}
	return newMetal3Object("BareMetalHost", metadata, spec, status)
}

// HardwareData returns the result of the host's inspection. It has no owner, since the host has no UID yet.
func (h Host) HardwareData(namespace string) *unstructured.Unstructured {
	return newMetal3Object("HardwareData", object{"namespace": namespace, "name": h.Name}, object{"hardware": h.details()}, nil)
}

// Metal3RecipeLabels returns what the rules in config/samples-metal3 should give the host's BareMetalHost, by labelKey.
func (h Host) Metal3RecipeLabels() map[string]string {
	unknown := []string{"accelerator", "accelerator-count", "accelerator-model", "secure-boot", "tpm", "uefi", "role"}
	if h.oddities.localhost {
		unknown = append(unknown, "rack") // a BareMetalHost has no spec.hostname
	}
	if h.oddities.placeholders && h.CPU.Architecture != "x86_64" {
		unknown = append(unknown, "machine") // neither a flag nor the maker tells
	}
	labels := h.RecipeLabels()
	maps.DeleteFunc(labels, func(key, _ string) bool { return slices.Contains(unknown, key) })
	return labels
}

func (h Host) metal3Status(namespace string) object {
	const began, ended = "2026-01-05T09:10:00Z", "2026-01-05T09:30:00Z"
	state := "available"
	if h.Claimed {
		state = "provisioned"
	} else if !h.Validated {
		state = "preparing"
	}
	credentials := object{"credentials": object{"namespace": namespace, "name": BMCSecret}, "credentialsVersion": "1042"}
	return object{
		"hardware": h.details(), "goodCredentials": credentials, "triedCredentials": credentials,
		"operationalStatus": "OK", "errorCount": 0, "errorMessage": "", "poweredOn": h.Claimed, "lastUpdated": ended,
		"operationHistory": object{"register": object{"start": began, "end": began}, "inspect": object{"start": began, "end": ended}},
		"provisioning":     object{"ID": h.Name, "state": state, "bootMode": "UEFI", "image": object{"url": ""}},
	}
}

func newMetal3Object(kind string, metadata, spec, status object) *unstructured.Unstructured {
	made := newObject(kind, metadata, spec, status)
	made.SetAPIVersion("metal3.io/v1alpha1")
	return made
}
