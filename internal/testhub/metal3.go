package testhub

import (
	"context"
	"fmt"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Metal3 is the group and version of BareMetalHost and HardwareData.
var Metal3 = schema.GroupVersion{Group: "metal3.io", Version: "v1alpha1"}

// Metal3CRDs stand in for those of BareMetalHost and HardwareData. They keep every field and validate none.
func Metal3CRDs() []*CRD {
	host, data := standIn(Metal3.WithKind("BareMetalHost")), standIn(Metal3.WithKind("HardwareData"))
	host.Spec.Names.ShortNames = []string{"bmh"}
	host.Spec.Versions[0].Subresources = &apiextensionsv1.CustomResourceSubresources{Status: &apiextensionsv1.CustomResourceSubresourceStatus{}}
	return []*CRD{host, data}
}

// OurCRDsWithMetal3 are those of a cluster that has both kinds of host.
func OurCRDsWithMetal3() ([]*CRD, error) {
	crds, err := OurCRDs()
	return append(crds, Metal3CRDs()...), err
}

// Inspect creates HardwareData as Metal3 does, each owned by the stored BareMetalHost of its name.
func (h *Hub) Inspect(ctx context.Context, found ...*unstructured.Unstructured) error {
	return Parallel(ctx, len(found), func(ctx context.Context, i int) error {
		data, key := found[i].DeepCopy(), client.ObjectKeyFromObject(found[i])
		host := Metadata(Metal3.WithKind("BareMetalHost"), key)
		if err := h.Client.Get(ctx, key, host); err != nil {
			return fmt.Errorf("finding the owner of HardwareData %s: %w", key, err)
		}
		data.SetOwnerReferences([]metav1.OwnerReference{{APIVersion: Metal3.String(), Kind: "BareMetalHost", Name: host.Name, UID: host.UID}})
		return h.Client.Create(ctx, data)
	})
}
