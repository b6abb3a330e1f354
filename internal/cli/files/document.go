package files

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/agent-classifier/agent-classifier/internal/printable"
)

// NotTheRESTAPI is advice for a file that lacks the Agents that it was meant to hold.
const NotTheRESTAPI = "a host or an inventory from the REST API will not do, as queries never see its snake_case fields: " +
	"save the hub with `agent-classifier dump`"

// Limits on what a message quotes, in characters.
const (
	maxCause = 300
	maxKey   = 100
)

var (
	errNoObject   = errors.New("it is not a Kubernetes object, with an apiVersion and a kind")
	errRESTObject = fmt.Errorf("%w; %s", errNoObject, NotTheRESTAPI)
)

// document is one of the values at the top of a file: a list with its items, or else itself an item.
type document struct {
	list

	items []*item
	self  item
	// itemsLine is set only in YAML.
	line, itemsLine int
}

// documents gives those of a text, and an error in place of any that is faulty.
func documents(text io.Reader, keep KeepAgent) (iter.Seq2[document, error], error) {
	var seen bytes.Buffer
	switch inJSON, err := startsAsJSON(io.TeeReader(text, &seen)); {
	case err != nil:
		return nil, err
	case inJSON:
		return jsonDocuments(io.MultiReader(&seen, text), keep), nil
	default:
		return yamlDocuments(io.MultiReader(&seen, text), keep), nil
	}
}

func atLine(line int, err error) error { return fmt.Errorf("line %d: %w", line, err) }

func repeatedKey(key, cure string) error {
	return fmt.Errorf("the key %q is given twice: %s", printable.Line(key, maxKey), cure)
}

// list is what a list says of itself.
type list struct{ APIVersion, Kind string }

// eachObject visits the object that the document is, or those that it lists. It gives the first fault among them.
func (d document) eachObject(visit func(*unstructured.Unstructured)) (fault error) {
	switch {
	case d.items == nil:
		fault = list{}.decode(&d.self, visit)
	case d.Kind == "":
		fault = errNoObject
	default:
		for i, item := range d.items {
			if err := d.decode(item, visit); err != nil && fault == nil {
				fault = fmt.Errorf("item %d of the list: %w", i+1, err)
			}
		}
	}
	if fault != nil {
		return atLine(d.line, fault)
	}
	return nil
}

// decode comes late, so that only one item at a time takes the memory of a map.
func (l list) decode(item *item, visit func(*unstructured.Unstructured)) error {
	if item.visit != nil {
		item.visit()
		return nil
	}
	var value any
	if err := utiljson.Unmarshal(item.json, &value); err != nil {
		return err
	}
	return l.visitItem(value, visit)
}

func (l list) visitItem(value any, visit func(*unstructured.Unstructured)) error {
	if value == nil {
		return nil
	}
	fields, isMap := value.(map[string]any)
	object := &unstructured.Unstructured{Object: fields}
	if isMap && object.GetKind() == "" && object.GetAPIVersion() == "" {
		// An API server leaves both out of the items of a typed list, such as a NamespaceList.
		object.SetKind(strings.TrimSuffix(l.Kind, "List"))
		object.SetAPIVersion(l.APIVersion)
	}
	switch {
	case !isMap, object.GetKind() == "" && (fields["cpu"] != nil || fields["inventory"] != nil):
		return errRESTObject
	case object.GetKind() == "":
		return errNoObject
	case fields["items"] == nil:
		err := checkMetadata(object)
		if err == nil {
			visit(object)
		}
		return err
	}
	items, isList := fields["items"].([]any)
	if !isList {
		return errors.New("items must be a list: start each with a dash")
	}
	var fault error
	for _, item := range items {
		fault = cmp.Or(fault, list{APIVersion: object.GetAPIVersion(), Kind: object.GetKind()}.visitItem(item, visit))
	}
	return fault
}

// checkMetadata refuses what an object's getters would give as empty: one unquoted true loses all its labels.
func checkMetadata(object *unstructured.Unstructured) error {
	for _, field := range []string{"name", "namespace"} {
		value, _, _ := unstructured.NestedFieldNoCopy(object.Object, "metadata", field)
		if _, isString := value.(string); !isString && value != nil {
			return fmt.Errorf("metadata.%s must be a string: put the value in quotes", field)
		}
	}
	for _, field := range []string{"labels", "annotations"} {
		if _, _, err := unstructured.NestedNullCoercingStringMap(object.Object, "metadata", field); err != nil {
			return fmt.Errorf("metadata.%s must be a map of strings: put each value in quotes", field)
		}
	}
	return nil
}
