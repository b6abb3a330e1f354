package classify

import (
	"strings"
	"unique"

	"github.com/go-json-experiment/json"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
)

func managedKeys(entries []metav1.ManagedFieldsEntry) []string {
	var keys []string
	for _, entry := range entries {
		if entry.Manager != v1beta1.FieldManager {
			continue
		}
		for _, label := range ManagedLabels(entry) {
			if key, ok := strings.CutPrefix(label, v1beta1.LabelPrefix); ok {
				keys = append(keys, unique.Make(key).Value())
			}
		}
	}
	return keys
}

// managedFields is the part of an entry's fields that is read.
type managedFields struct {
	Metadata struct {
		Labels map[string]struct{} `json:"f:labels"`
	} `json:"f:metadata"`
}

// LabelFields gives the least fields in which ManagedLabels finds some names.
func LabelFields(names []string) *metav1.FieldsV1 {
	if len(names) == 0 {
		return nil
	}
	var fields managedFields
	fields.Metadata.Labels = map[string]struct{}{}
	for _, name := range names {
		fields.Metadata.Labels["f:"+name] = struct{}{}
	}
	raw, _ := json.Marshal(fields) // The type has nothing that could fail.
	return metav1.NewFieldsV1(string(raw))
}

// ManagedLabels gives the names of the labels that a field manager has set.
func ManagedLabels(entry metav1.ManagedFieldsEntry) (names []string) {
	if entry.FieldsV1 == nil {
		return nil
	}
	var fields managedFields
	// Fields that cannot be read own nothing.
	_ = json.Unmarshal(entry.FieldsV1.GetRawBytes(), &fields)
	for field := range fields.Metadata.Labels {
		if name, ok := strings.CutPrefix(field, "f:"); ok {
			names = append(names, name)
		}
	}
	return names
}
