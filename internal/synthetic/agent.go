package synthetic

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utiljson "k8s.io/apimachinery/pkg/util/json"
)

const apiVersion = "agent-install.openshift.io/v1beta1"

// APIKey stands in the URLs of every full-size Agent, so that a test can tell when an Agent has leaked into a log.
const APIKey = "synthetic-api-key-that-must-not-leak"

// InventoryAnnotation holds a full-size Agent's whole report.
const InventoryAnnotation = "agent.agent-install.openshift.io/inventory"

type object = map[string]any

// Agent returns the host's full-size Agent, status included.
func (h Host) Agent(namespace string) *unstructured.Unstructured {
	validations := h.validations()
	spec := object{"approved": h.Approved, "role": "auto-assign"}
	labels := object{
		"infraenvs.agent-install.openshift.io":                  "discovery",
		"inventory.agent-install.openshift.io/cpu-architecture": h.CPU.Architecture,
		"inventory.agent-install.openshift.io/cpu-virtenabled":  strconv.FormatBool(h.CPU.canVirtualize()),
		"inventory.agent-install.openshift.io/host-isvirtual":   strconv.FormatBool(h.SystemVendor.Virtual),
	}
	if h.Claimed {
		spec["clusterDeploymentName"] = object{"namespace": "clusters-hosted", "name": "hosted"}
		labels["agentMachineRef"] = fmt.Sprint("machine-", h.machine.number)
	}
	if h.oddities.localhost {
		spec["hostname"] = h.machine.hostname
	}
	annotations := object{
		"agent.agent-install.openshift.io/state":            "known",
		"agent.agent-install.openshift.io/validations-info": string(encode(validations)),
		"inventory.agent-install.openshift.io/version":      "0.1",
	}
	if h.annotated {
		annotations[InventoryAnnotation] = string(encode(h.Inventory))
	}
	return newObject("Agent", object{"namespace": namespace, "name": h.Name, "labels": labels, "annotations": annotations},
		spec, object{
			"inventory": h.status(), "role": "auto-assign", "validationsInfo": validations,
			"conditions": h.conditions(), "debugInfo": h.debugInfo(),
		})
}

// TinyAgent returns an Agent that has nothing but an inventory, given as JSON. With an empty string it has none.
// It panics if the text is not JSON.
func TinyAgent(namespace, name, inventory string) *unstructured.Unstructured {
	var status object
	if inventory != "" {
		status = object{"inventory": json.RawMessage(inventory)}
	}
	return newObject("Agent", object{"namespace": namespace, "name": name}, object{"approved": true, "role": ""}, status)
}

func newObject(kind string, metadata, spec, status object) *unstructured.Unstructured {
	fields := object{"apiVersion": apiVersion, "kind": kind, "metadata": metadata, "spec": spec}
	if status != nil {
		fields["status"] = status
	}
	return &unstructured.Unstructured{Object: plain(fields)}
}

// plain goes through JSON, which leaves only the types that unstructured objects may hold.
func plain[T object | Inventory](value T) (fields object) {
	if err := utiljson.Unmarshal(encode(value), &fields); err != nil {
		panic(err)
	}
	return fields
}

func encode[T object | Inventory](value T) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return data
}

func (h Host) conditions() []object {
	condition := func(kind string, holds bool) object {
		status, reason := "True", kind
		if !holds {
			status, reason = "False", "Not"+kind
		}
		return object{
			"type": kind, "status": status, "reason": reason, "lastTransitionTime": "2026-01-05T09:30:00Z",
			"message": fmt.Sprintf("The installation service last saw the host as %s", reason),
		}
	}
	return []object{
		condition("SpecSynced", true), condition("Connected", h.Connected), condition("RequirementsMet", h.Approved),
		condition("Validated", h.Validated), condition("Installed", h.Claimed), condition("Bound", h.Claimed),
	}
}

func (h Host) debugInfo() object {
	url := func(path string) string {
		return fmt.Sprintf("https://assisted.example.com/api/v2/%s?api_key=%s&host_id=%s", path, APIKey, h.Name)
	}
	return object{"eventsURL": url("events"), "logsURL": url("logs"), "state": "known", "stateInfo": "Waiting for work"}
}

var checks = map[string]string{
	"hardware": `has-inventory has-min-cpu-cores has-min-memory has-min-valid-disks has-cpu-cores-for-role
		has-memory-for-role hostname-unique hostname-valid compatible-agent no-skip-installation-disk no-skip-missing-disk`,
	"network": `connected media-connected machine-cidr-defined belongs-to-machine-cidr belongs-to-majority-group mtu-valid
		ntp-synced container-images-available has-default-route dns-wildcard-not-configured non-overlapping-subnets`,
	"operators": `cnv-requirements-satisfied lso-requirements-satisfied lvm-requirements-satisfied
		mce-requirements-satisfied mtv-requirements-satisfied odf-requirements-satisfied osc-requirements-satisfied`,
}

func (h Host) validations() object {
	groups := object{}
	for group, ids := range checks {
		var results []object
		for id := range strings.FieldsSeq(ids) {
			status := "success"
			if id == "ntp-synced" && !h.Validated {
				status = "failure"
			}
			results = append(results, object{"id": id, "status": status, "message": "This check on " + h.Hostname + " ended in " + status})
		}
		groups[group] = results
	}
	return groups
}
