package classify

import (
	"slices"
	"strings"
	"unique"

	"github.com/go-json-experiment/json"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/inventory"
)

// Host is what is kept of an Agent. It is shared between goroutines, so it is replaced and never changed.
type Host struct {
	Namespace, Name string
	UID             types.UID
	ResourceVersion string
	// Labels are all of the Agent's labels, by their full keys.
	Labels labels.Set
	// Written holds, in order, the keys whose labels managedFields records as the controller's.
	Written []string
	// Pins holds the pin annotations by label key, as they were typed.
	Pins map[string]string
	// Inventory is JSON as stored, or nil where there is none to evaluate.
	Inventory []byte
	// Shape is that of the inventory. It is zero unless the host has been surveyed, which only the lint needs.
	Shape inventory.Shape
	// RequestedHostname is spec.hostname.
	RequestedHostname string
	Claim             v1beta1.Claim
}

// HostOf keeps what classification needs of an Agent.
func HostOf(agent *v1beta1.Agent) *Host {
	host := &Host{
		Namespace: agent.Namespace, Name: agent.Name, UID: agent.UID, ResourceVersion: agent.ResourceVersion,
		Labels: agent.Labels, Written: writtenKeys(agent.ManagedFields), Pins: pinsIn(agent.Annotations),
		RequestedHostname: agent.Spec.Hostname, Claim: agent.Claim(),
	}
	if raw := agent.Status.Inventory.Raw; !inventory.Empty(raw) {
		host.Inventory = raw
	}
	return host
}

// After gives the host as the controller's write of the changes leaves it, at the version that the write made.
func (h *Host) After(changes Changes, resourceVersion string) *Host {
	written := sets.New(h.Written...)
	for key, label := range changes {
		if written.Delete(key); label.Present {
			written.Insert(key)
		}
	}
	after := *h
	after.ResourceVersion, after.Labels, after.Written = resourceVersion, changes.Apply(h.Labels), sets.List(written)
	return &after
}

// Claimable reports whether a NodePool whose selector matches the host could take it now.
func (h *Host) Claimable() bool {
	return h.Claim == v1beta1.Claim{Approved: true, Connected: true, Validated: true, Unbound: true} && !h.Labels.Has(v1beta1.MachineRefLabel)
}

// ID is the Agent's namespace and name.
func (h *Host) ID() types.NamespacedName {
	return types.NamespacedName{Namespace: h.Namespace, Name: h.Name}
}

// Label is the state of a classification key on the Agent.
func (h *Host) Label(key string) Label { return LabelIn(h.Labels, key) }

// LabelIn is the state of a classification key in a set of labels.
func LabelIn(set labels.Set, key string) Label {
	value, ok := set[v1beta1.LabelPrefix+key]
	return Label{Value: value, Present: ok}
}

func (h *Host) wrote(key string) bool { return slices.Contains(h.Written, key) }

func pinsIn(annotations map[string]string) map[string]string {
	var pins map[string]string
	for annotation, value := range annotations {
		if key, ok := strings.CutPrefix(annotation, v1beta1.PinPrefix); ok {
			if pins == nil {
				pins = map[string]string{}
			}
			pins[key] = value
		}
	}
	return pins
}

func writtenKeys(entries []metav1.ManagedFieldsEntry) []string {
	var keys []string
	for _, entry := range entries {
		if entry.Manager != v1beta1.FieldManager || entry.FieldsV1 == nil {
			continue
		}
		var fields struct {
			Metadata struct {
				Labels map[string]struct{} `json:"f:labels"`
			} `json:"f:metadata"`
		}
		// Fields that cannot be read own nothing.
		_ = json.Unmarshal(entry.FieldsV1.GetRawBytes(), &fields)
		for field := range fields.Metadata.Labels {
			if key, ok := strings.CutPrefix(field, "f:"+v1beta1.LabelPrefix); ok {
				keys = append(keys, unique.Make(key).Value())
			}
		}
	}
	slices.Sort(keys)
	return keys
}
