package watches

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// item is what the cache holds of an object: the least that an informer needs, and a value that never changes.
type item[V any] struct {
	namespace, name, version string
	value                    V
}

func blank[V any](object client.Object) *item[V] {
	return &item[V]{namespace: object.GetNamespace(), name: object.GetName(), version: object.GetResourceVersion()}
}

// GetObjectMeta implements metav1.ObjectMetaAccessor.
func (i *item[V]) GetObjectMeta() metav1.Object {
	return &metav1.ObjectMeta{Namespace: i.namespace, Name: i.name, ResourceVersion: i.version}
}

// GetObjectKind implements runtime.Object.
func (*item[V]) GetObjectKind() schema.ObjectKind { return schema.EmptyObjectKind }

// DeepCopyObject implements runtime.Object.
func (i *item[V]) DeepCopyObject() runtime.Object { return new(*i) }
