package inventory

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"sync"
)

//go:embed metal3.json
var metal3Sample []byte

// Metal3Sample returns Metal3's hardware details of a typical server, for trying a query. It has every field.
func Metal3Sample() []byte { return bytes.Clone(metal3Sample) }

// Metal3Schema returns the fields of Metal3's hardware details. It is always the same pointer.
var Metal3Schema = sync.OnceValue(func() *Schema {
	var details any
	if err := json.Unmarshal(metal3Sample, &details); err != nil {
		panic(err)
	}
	schema := &Schema{fields: map[Path]Field{}}
	schema.addValue(Root, details)
	return schema
})

func (s *Schema) addValue(path Path, value any) {
	switch value := value.(type) {
	case map[string]any:
		s.fields[path] = Field{Type: Object}
		for name, member := range value {
			s.addValue(path.Field(name), member)
		}
	case []any:
		s.fields[path] = Field{Type: Array}
		for _, element := range value {
			s.addValue(path.Elements(), element)
		}
	case string:
		s.fields[path] = Field{Type: String}
	case bool:
		s.fields[path] = Field{Type: Boolean}
	default:
		s.fields[path] = Field{Type: Number}
	}
}
