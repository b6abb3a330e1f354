package inventory

import (
	"reflect"
	"strings"
	"sync"

	"github.com/agent-classifier/agent-classifier/internal/hardware"
)

// HostSchema returns the fields of $host, at paths below HostRoot. It is read from the type, so a new fact needs no change here.
var HostSchema = sync.OnceValue(func() *Schema {
	schema := &Schema{fields: map[Path]Field{}}
	schema.addType(HostRoot, reflect.TypeFor[hardware.Host](), nil)
	return schema
})

func (s *Schema) addType(path Path, t reflect.Type, values []string) {
	switch t.Kind() {
	case reflect.Pointer:
		s.addType(path, t.Elem(), values)
	case reflect.Slice:
		s.fields[path] = Field{Type: Array}
		s.addType(path.Elements(), t.Elem(), values)
	case reflect.Struct:
		s.fields[path] = Field{Type: Object}
		for _, member := range reflect.VisibleFields(t) {
			name, _, _ := strings.Cut(member.Tag.Get("json"), ",")
			if name != "" && name != "-" {
				s.addType(path.Field(name), member.Type, strings.FieldsFunc(member.Tag.Get("values"), func(r rune) bool { return r == ',' }))
			}
		}
	case reflect.String:
		s.fields[path] = Field{Type: String, Values: values}
	case reflect.Bool:
		s.fields[path] = Field{Type: Boolean}
	case reflect.Map, reflect.Interface:
		s.fields[path] = Field{Open: true}
	default:
		s.fields[path] = Field{Type: Number}
	}
}
