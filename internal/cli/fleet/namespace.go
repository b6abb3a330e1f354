package fleet

import (
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/agent-classifier/agent-classifier/internal/classify"
)

func (p *Picture) addNamespace(object *unstructured.Unstructured) {
	name := object.GetName()
	// An API server gives every Namespace this label.
	p.Namespaces[name] = labels.Merge(object.GetLabels(), labels.Set{corev1.LabelMetadataName: name})
	p.lasting[name] = lastingLabels(object)
}

// lastingLabels are those known to stay when a manifest without them is applied, because no manifest has set them.
func lastingLabels(object *unstructured.Unstructured) labels.Set {
	lastApplied, annotated := object.GetAnnotations()[corev1.LastAppliedConfigAnnotation]
	writers := object.GetManagedFields()
	var applied metav1.PartialObjectMetadata
	if annotated && json.Unmarshal([]byte(lastApplied), &applied) != nil || !annotated && len(writers) == 0 {
		return nil
	}
	lasting := object.GetLabels()
	maps.DeleteFunc(lasting, func(key, _ string) bool {
		return metav1.HasLabel(applied.ObjectMeta, key) || slices.ContainsFunc(writers, func(w metav1.ManagedFieldsEntry) bool { return applies(w, key) })
	})
	return lasting
}

// applies reports whether a writer removes what its next manifest lacks, and has set a label.
func applies(writer metav1.ManagedFieldsEntry, key string) bool {
	return (writer.Operation == metav1.ManagedFieldsOperationApply || writer.Manager == "helm") && slices.Contains(classify.ManagedLabels(writer), key)
}
