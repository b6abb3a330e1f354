package apiclient

import (
	"maps"
	"slices"
	"strings"
	"unique"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/query"
)

// The names of the CRDs that assisted-service owns on a hub.
const (
	AgentCRD = v1beta1.AgentResource + "." + v1beta1.Group
	RuleCRD  = v1beta1.AgentClassificationResource + "." + v1beta1.Group
)

// Kind is a kind of object that can be streamed.
type Kind[T client.Object] struct {
	// Name is the kind's, for messages.
	Name     string
	Resource schema.GroupVersionResource
	New      func() T
	// Trim drops what is never read, from each object as it arrives.
	Trim func(T)
	// Only, unless empty, is the name of the one object that matters.
	Only string
}

// The kinds that the controller reads.
var (
	Agents = Kind[*v1beta1.Agent]{
		Name: v1beta1.AgentKind, Resource: v1beta1.GroupVersion.WithResource(v1beta1.AgentResource),
		New: func() *v1beta1.Agent { return &v1beta1.Agent{} }, Trim: trimAgent,
	}
	Rules = Kind[v1beta1.Classification]{
		Name: v1beta1.AgentClassificationKind, Resource: v1beta1.GroupVersion.WithResource(v1beta1.AgentClassificationResource),
		New: func() v1beta1.Classification { return &v1beta1.AgentClassification{} }, Trim: trimRule,
	}
	ClusterRules = Kind[v1beta1.Classification]{
		Name: v1beta1.ClusterAgentClassificationKind, Resource: v1beta1.GroupVersion.WithResource(v1beta1.ClusterAgentClassificationResource),
		New: func() v1beta1.Classification { return &v1beta1.ClusterAgentClassification{} }, Trim: trimRule,
	}
	Namespaces = Kind[*corev1.Namespace]{
		Name: "Namespace", Resource: corev1.SchemeGroupVersion.WithResource("namespaces"),
		New: func() *corev1.Namespace { return &corev1.Namespace{} },
		// No labels would stand for no Namespace.
		Trim: func(namespace *corev1.Namespace) { namespace.Labels = labels.Merge(namespace.Labels, nil) },
	}
	AgentDefinition = Kind[*apiextensionsv1.CustomResourceDefinition]{
		Name: "CustomResourceDefinition", Resource: apiextensionsv1.SchemeGroupVersion.WithResource("customresourcedefinitions"),
		New:  func() *apiextensionsv1.CustomResourceDefinition { return &apiextensionsv1.CustomResourceDefinition{} },
		Trim: func(*apiextensionsv1.CustomResourceDefinition) {}, Only: AgentCRD,
	}
)

// Plural is the name for several, in messages.
func (k Kind[T]) Plural() string {
	if strings.EqualFold(k.Name, k.Resource.Resource) {
		return k.Name
	}
	return k.Name + "s"
}

// Named narrows the kind to the objects of one name.
func (k Kind[T]) Named(name string) Kind[T] {
	k.Only = name
	return k
}

func trimAgent(agent *v1beta1.Agent) {
	trimHost(&agent.ObjectMeta, v1beta1.InventoryAnnotation, v1beta1.MachineRefNamespaceAnnotation)
}

// trimHost sheds most of a host's size: other writers' managedFields, and every annotation but the pins, the record and some more.
func trimHost(host *metav1.ObjectMeta, kept ...string) {
	maps.DeleteFunc(host.Annotations, func(annotation, _ string) bool {
		return annotation != v1beta1.RecordAnnotation && !slices.Contains(kept, annotation) && !strings.Contains(annotation, v1beta1.PinPrefix)
	})
	host.ManagedFields = slices.DeleteFunc(host.ManagedFields, func(entry metav1.ManagedFieldsEntry) bool {
		return entry.Manager != v1beta1.FieldManager
	})

	// A fleet repeats the same few long label keys.
	shared := make(map[string]string, len(host.Labels))
	for key, value := range host.Labels {
		shared[unique.Make(key).Value()] = value
	}
	host.Labels = shared
}

// trimRule keeps of each text enough to tell that it is too long, since a hub's CRD bounds none.
func trimRule(rule v1beta1.Classification) {
	const short = 128
	cut := func(text string, limit int) string { return strings.Clone(text[:min(len(text), limit+1)]) }
	var kept map[string]string
	for _, annotation := range []string{v1beta1.OverridableAnnotation, v1beta1.ApproveAnnotation, v1beta1.HeldAnnotation, v1beta1.StoppedAnnotation} {
		if value, ok := rule.GetAnnotations()[annotation]; ok {
			kept = labels.Merge(kept, labels.Set{annotation: cut(value, short)})
		}
	}
	rule.SetAnnotations(kept)
	rule.SetLabels(nil)
	rule.SetManagedFields(nil)
	rule.SetOwnerReferences(nil)
	if namespaced, ok := rule.(*v1beta1.AgentClassification); ok {
		spec := &namespaced.Spec
		spec.LabelKey, spec.LabelValue, spec.Query = cut(spec.LabelKey, short), cut(spec.LabelValue, short), cut(spec.Query, query.MaxLength)
	}
}
