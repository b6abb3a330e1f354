package classify

import (
	"slices"
	"strings"
	"unique"

	"github.com/go-json-experiment/json"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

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
	// RequestedHostname is spec.hostname.
	RequestedHostname string
	Claim             Claim

}

// HostOf keeps what classification needs of an Agent.
func HostOf(agent *v1beta1.Agent) *Host {
	host := Host{RequestedHostname: agent.Spec.Hostname, Claim: claimOf(agent)}
	if raw := agent.Status.Inventory.Raw; !inventory.Empty(raw) {
		host.Inventory = raw
	}
	return host.WithMetadata(&agent.ObjectMeta)
}

// WithMetadata gives the host as it is after a write that changed only its metadata.
func (h Host) WithMetadata(meta *metav1.ObjectMeta) *Host {
	h.Namespace, h.Name, h.UID, h.ResourceVersion = meta.Namespace, meta.Name, meta.UID, meta.ResourceVersion
	h.Labels, h.Written, h.Pins = meta.Labels, writtenKeys(meta.ManagedFields), nil
	for annotation, value := range meta.Annotations {
		if key, ok := strings.CutPrefix(annotation, v1beta1.PinPrefix); ok {
			if h.Pins == nil {
				h.Pins = map[string]string{}
			}
			h.Pins[key] = value
		}
	}
	return &h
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
