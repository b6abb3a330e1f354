package files

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/agent-classifier/agent-classifier/internal/printable"
)

// NotTheRESTAPI is advice for a file that lacks the Agents that it was meant to hold.
const NotTheRESTAPI = "a host or an inventory from the REST API will not do, as queries never see its snake_case fields: " +
	"save Agents with `kubectl get agents -o json`"

// Limits on what a message quotes, in characters.
const (
	maxCause = 300
	maxKey   = 100
)

var (
	errNoObject   = errors.New("it is not a Kubernetes object, with an apiVersion and a kind")
	errRESTObject = fmt.Errorf("%w; %s", errNoObject, NotTheRESTAPI)
)

// document is one of the values at the top of a file, as valid JSON with no key twice.
type document struct {
	json jsontext.Value
	line int
}

// documents gives those of a text, and an error in place of any that is faulty. A document is valid until the next.
func documents(text io.Reader) (iter.Seq2[document, error], error) {
	var seen bytes.Buffer
	switch inJSON, err := isJSON(io.TeeReader(text, &seen)); {
	case err != nil:
		return nil, err
	case inJSON:
		return jsonDocuments(&seen, text), nil
	default:
		return yamlDocuments(io.MultiReader(&seen, text)), nil
	}
}

func atLine(line int, err error) error { return fmt.Errorf("line %d: %w", line, err) }

func repeatedKey(key, cure string) error {
	return fmt.Errorf("the key %q is given twice: %s", printable.Line(key, maxKey), cure)
}

// list leaves its items undecoded, so that only one at a time takes the memory of a map.
type list struct {
	APIVersion string           `json:"apiVersion"`
	Kind       string           `json:"kind"`
	Items      []jsontext.Value `json:"items"`
}

// eachObject visits the object that the document is, or those that it lists. It gives the first fault among them.
func (d document) eachObject(visit func(*unstructured.Unstructured)) error {
	var l list
	if json.Unmarshal(d.json, &l, jsontext.AllowInvalidUTF8(true)) != nil || l.Kind == "" || l.Items == nil {
		l = list{Items: []jsontext.Value{d.json}}
	}
	var fault error
	for i, item := range l.Items {
		var value any
		err := utiljson.Unmarshal(item, &value)
		if err == nil {
			err = l.visitItem(value, visit)
		}
		if err != nil && l.Kind != "" {
			err = fmt.Errorf("item %d of the list: %w", i+1, err)
		}
		fault = cmp.Or(fault, err)
	}
	if fault != nil {
		return atLine(d.line, fault)
	}
	return nil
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
