package classify

import (
	"bytes"
	"slices"
	"unique"

	"github.com/klauspost/compress/s2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/inventory"
	"github.com/agent-classifier/agent-classifier/internal/metal3"
	"github.com/agent-classifier/agent-classifier/internal/query"
)

// Host is what is kept of an Agent or a BareMetalHost. It is shared between goroutines, so it is replaced and never changed.
type Host struct {
	Target          Target
	Namespace, Name string
	UID             types.UID
	ResourceVersion string
	// Labels are all of the Agent's labels, by their full keys.
	Labels labels.Set
	// Written holds, in order, the keys whose labels are the controller's: by the Record, or by managedFields.
	Written []string
	// Adopted holds the keys of a user's own whose labels were found already right, and have since been the controller's or
	// absent. Such a label outlives its rule.
	Adopted []string
	// Record is the annotation as it is stored.
	Record string
	// Pins holds the pin annotations by label key, as they were typed.
	Pins map[string]string
	// Inventory is nil where there is none to evaluate.
	// It is JSON as stored, unless a Packer has compressed it: Input gives it either way.
	Inventory []byte
	// Hardware is $host, likewise. It is nil unless the host has been described, and while it waits for a report.
	Hardware   []byte
	dictionary *s2.Dict
	// sources is a hash of what a Packer made the two from.
	sources uint64
	// Shape is that of both. It is zero unless the host has been surveyed, which only the lint needs.
	Shape inventory.Shape
	// RequestedHostname is spec.hostname.
	RequestedHostname string
	// Claim is how an Agent stands, and Standing how a BareMetalHost does.
	Claim    v1beta1.Claim
	Standing *metal3.Standing
}

// HostOfMetadata gives a host with its labels, pins and record alone.
func HostOfMetadata(target Target, object *metav1.ObjectMeta) *Host {
	host := &Host{
		Target: target, Namespace: object.Namespace, Name: object.Name, UID: object.UID, ResourceVersion: object.ResourceVersion,
		Labels: object.Labels, Record: object.Annotations[v1beta1.RecordAnnotation], Pins: pinsIn(object.Annotations),
	}
	host.own(ParseRecord(host.Record), managedKeys(object.ManagedFields))
	return host
}

// own finds the labels that are the controller's, by a record and by some keys that are known to be.
func (h *Host) own(record Record, keys []string) {
	h.Adopted = nil
	for key, value := range record.Owned {
		if h.Label(key) == present(value) {
			keys = append(keys, unique.Make(key).Value())
		}
	}
	for key := range record.Adopted {
		if label := h.Label(key); !label.Present || record.Has(key, label) {
			h.Adopted = append(h.Adopted, key)
		}
	}
	slices.Sort(keys)
	h.Written = slices.Clone(slices.Compact(keys))
}

// Suits reports whether the host has all that a program reads.
func (h *Host) Suits(p Program) bool {
	return h.Inventory != nil && (h.Hardware != nil || !p.ReadsHost)
}

// Input is what a query runs on.
func (h *Host) Input(language query.Language) query.Input {
	if language == query.Plain {
		return query.Input{Inventory: h.unpack(h.Inventory), Language: language}
	}
	return query.Input{Inventory: h.unpack(h.Inventory), Host: h.unpack(h.Hardware)}
}

// SameInput reports whether every query gives the same on two hosts.
func (h *Host) SameInput(other *Host) bool {
	return bytes.Equal(h.Inventory, other.Inventory) && bytes.Equal(h.Hardware, other.Hardware)
}

// ID is the Agent's namespace and name.
func (h *Host) ID() types.NamespacedName {
	return types.NamespacedName{Namespace: h.Namespace, Name: h.Name}
}

// Label is the state of a classification key on the Agent.
func (h *Host) Label(key string) Label {
	value, ok := h.Labels[LabelName(key)]
	return Label{Value: value, Present: ok}
}

func (h *Host) wrote(key string) bool { return slices.Contains(h.Written, key) }

func pinsIn(annotations map[string]string) map[string]string {
	var pins map[string]string
	for annotation, value := range annotations {
		if key, ok := PinnedKey(annotation); ok {
			if pins == nil {
				pins = map[string]string{}
			}
			pins[key] = value
		}
	}
	return pins
}
