package apiclient

import (
	"maps"
	"slices"
	"strings"
	"unique"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
)

// TrimmedAgent is an Agent that sheds most of its size as it is decoded:
// every annotation but the pins, and other writers' managedFields.
type TrimmedAgent v1beta1.Agent

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (a *TrimmedAgent) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if err := json.UnmarshalDecode(decoder, (*v1beta1.Agent)(a)); err != nil {
		return err
	}
	trim(&a.ObjectMeta)
	return nil
}

func trim(meta *metav1.ObjectMeta) {
	maps.DeleteFunc(meta.Annotations, func(annotation, _ string) bool { return !strings.HasPrefix(annotation, v1beta1.PinPrefix) })
	meta.ManagedFields = slices.DeleteFunc(meta.ManagedFields, func(entry metav1.ManagedFieldsEntry) bool {
		return entry.Manager != v1beta1.FieldManager
	})

	// A fleet repeats the same few long label keys.
	shared := make(map[string]string, len(meta.Labels))
	for key, value := range meta.Labels {
		shared[unique.Make(key).Value()] = value
	}
	meta.Labels = shared
}
