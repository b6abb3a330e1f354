package inventory

import (
	"errors"
	"fmt"
	"iter"
	"maps"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
)

// Type is a JSON type, under jq's name for it. It is empty where the type is not known.
type Type string

// The types that a field can have.
const (
	Object  Type = "object"
	Array   Type = "array"
	String  Type = "string"
	Number  Type = "number"
	Boolean Type = "boolean"
)

// Field is what a schema says about one path.
type Field struct {
	Type Type `json:"type"`
	// Open is set where the schema does not name what lies below, as for a map.
	Open bool `json:"open"`
	// Values is all that a string can be, or empty if it can be anything.
	Values []string `json:"values"`
}

// Schema holds the inventory's fields as an Agent CRD describes them, or those of $host.
type Schema struct{ fields map[Path]Field }

// SchemaOf reads the inventory's schema from the Agent CRD.
func SchemaOf(crd *apiextensionsv1.CustomResourceDefinition) (*Schema, error) {
	if kind := crd.Spec.Names.Kind; kind != v1beta1.AgentKind {
		return nil, fmt.Errorf("the CustomResourceDefinition %q defines the kind %q, not Agent", crd.Name, kind)
	}
	for _, version := range crd.Spec.Versions {
		if version.Name == v1beta1.GroupVersion.Version && version.Schema != nil && version.Schema.OpenAPIV3Schema != nil {
			schema := &Schema{fields: map[Path]Field{}}
			schema.add(Root, version.Schema.OpenAPIV3Schema.Properties["status"].Properties["inventory"])
			return schema, nil
		}
	}
	return nil, fmt.Errorf("the CustomResourceDefinition %q has no schema for version %s", crd.Name, v1beta1.GroupVersion.Version)
}

// MustParseSchema is SchemaOf for a manifest that is part of the program.
func MustParseSchema(manifest []byte) *Schema {
	var crd apiextensionsv1.CustomResourceDefinition
	err := yaml.Unmarshal(manifest, &crd)
	schema, unfit := SchemaOf(&crd)
	if err != nil || unfit != nil {
		panic(errors.Join(err, unfit))
	}
	return schema
}

// MarshalJSONTo writes the fields by their paths.
func (s *Schema) MarshalJSONTo(out *jsontext.Encoder) error { return json.MarshalEncode(out, s.fields) }

// UnmarshalJSONFrom reads what MarshalJSONTo wrote.
func (s *Schema) UnmarshalJSONFrom(in *jsontext.Decoder) error {
	return json.UnmarshalDecode(in, &s.fields)
}

// Field returns what the schema says about p, and whether it names p at all.
func (s *Schema) Field(p Path) (Field, bool) {
	field, ok := s.fields[p]
	return field, ok
}

// Paths yields every path that the schema names, in no order.
func (s *Schema) Paths() iter.Seq[Path] { return maps.Keys(s.fields) }

func (s *Schema) add(path Path, props apiextensionsv1.JSONSchemaProps) {
	field := Field{Type: Type(props.Type)}
	switch {
	case props.Type == "integer":
		field.Type = Number
	case props.Items != nil && props.Items.Schema != nil:
		s.add(path.Elements(), *props.Items.Schema)
	case field.Type == Object || field.Type == Array || field.Type == "":
		field.Open = len(props.Properties) == 0 || props.AdditionalProperties != nil
	}
	s.fields[path] = field
	for name, child := range props.Properties {
		s.add(path.Field(name), child)
	}
}
