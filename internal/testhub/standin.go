package testhub

import (
	"fmt"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"
)

// standIn is a CRD for another project's kind. It keeps every field and validates none.
func standIn(kind schema.GroupVersionKind) *CRD {
	singular := strings.ToLower(kind.Kind)
	plural := singular + "s"
	if strings.HasSuffix(singular, "data") {
		plural = singular
	}
	anything := &apiextensionsv1.JSONSchemaProps{Type: "object", XPreserveUnknownFields: new(true)}
	return &CRD{
		ObjectMeta: metav1.ObjectMeta{Name: plural + "." + kind.Group},
		Spec: apiextensionsv1.CustomResourceDefinitionSpec{
			Group: kind.Group, Scope: apiextensionsv1.NamespaceScoped,
			Names: apiextensionsv1.CustomResourceDefinitionNames{Kind: kind.Kind, Plural: plural, Singular: singular},
			Versions: []apiextensionsv1.CustomResourceDefinitionVersion{{
				Name: kind.Version, Served: true, Storage: true, Schema: &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: anything},
			}},
		},
	}
}

// objectf panics on text that is not YAML.
func objectf(format string, args ...any) *unstructured.Unstructured {
	var object unstructured.Unstructured
	if err := yaml.Unmarshal(fmt.Appendf(nil, format, args...), &object); err != nil {
		panic(err)
	}
	return &object
}
