package files

import (
	stdjson "encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/go-json-experiment/json"
	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	strictjson "sigs.k8s.io/json"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
)

// Decode fills a typed object, and ignores the fields that the type lacks.
func Decode[T any](object *unstructured.Unstructured, into *T) error {
	data, err := json.Marshal(object.Object)
	if err != nil {
		return err
	}
	err = json.Unmarshal(data, into)
	if wrong, ok := errors.AsType[*json.SemanticError](err); ok {
		// Its own message can quote a value, and an Agent holds secrets.
		return fmt.Errorf("%s has the wrong type or form", strings.ReplaceAll(string(wrong.JSONPointer), "/", "."))
	}
	return err
}

// IsRule reports whether the object is meant as a rule, even with a slip in its kind or apiVersion.
func IsRule(object *unstructured.Unstructured) bool {
	return near(object, v1beta1.AgentClassificationKind) || near(object, v1beta1.ClusterAgentClassificationKind)
}

// IsAgent is IsRule for an Agent. Other products have kinds of that name, so the group or an inventory has to agree.
// With both, the kind can be anything.
func IsAgent(object *unstructured.Unstructured) bool {
	_, hasInventory, _ := unstructured.NestedFieldNoCopy(object.Object, "status", "inventory")
	inGroup := object.GroupVersionKind().Group == v1beta1.Group
	return hasInventory && inGroup || (hasInventory || inGroup) && near(object, v1beta1.AgentKind)
}

func near(object *unstructured.Unstructured, kind string) bool {
	return slips(object.GetKind(), kind) <= 3
}

func slips(written, meant string) int {
	return levenshtein.ComputeDistance(strings.ToLower(written), strings.ToLower(meant))
}

// Resembles reports whether a name is the one that is meant, but for its case and a slip or two.
func Resembles(written, meant string) bool { return slips(written, meant) <= 2 }

// CheckFields is for a type that has only some fields of its kind. It fails on any other in the spec that looks like one
// of the names, misspelt or misplaced.
func CheckFields[T any](object *unstructured.Unstructured, partial *T, names ...string) error {
	data, err := json.Marshal(map[string]any{"spec": object.Object["spec"]})
	if err != nil {
		return err
	}
	// Decode tells of a wrong type.
	unknown, _ := strictjson.UnmarshalStrict(data, partial, strictjson.DisallowUnknownFields)
	for _, err := range unknown {
		if field, ok := errors.AsType[strictjson.FieldError](err); ok {
			written := field.FieldPath()[strings.LastIndex(field.FieldPath(), ".")+1:]
			if slices.ContainsFunc(names, func(name string) bool { return Resembles(written, name) }) {
				return unknownField(err)
			}
		}
	}
	return nil
}

// UnknownKind is the error for a slip in an object's kind or apiVersion, where one of the given kinds was meant.
func UnknownKind(object *unstructured.Unstructured, meant ...string) error {
	return fmt.Errorf("there is no kind %q in apiVersion %q: write %s, in %s",
		object.GetKind(), object.GetAPIVersion(), strings.Join(meant, " or "), v1beta1.GroupVersion)
}

// Rule decodes a rule of either kind as strictly as an API server does. It gives every reason why one would refuse
// the object's form, and a nil rule if there is no telling what was meant.
func Rule(object *unstructured.Unstructured) (v1beta1.Classification, []error) {
	var rule v1beta1.Classification
	required := []string{"labelKey", "query"}
	switch object.GroupVersionKind() {
	case v1beta1.GroupVersion.WithKind(v1beta1.AgentClassificationKind):
		rule, required = &v1beta1.AgentClassification{}, append(required, "labelValue")
	case v1beta1.GroupVersion.WithKind(v1beta1.ClusterAgentClassificationKind):
		rule = &v1beta1.ClusterAgentClassification{}
	default:
		return nil, []error{UnknownKind(object, v1beta1.AgentClassificationKind, v1beta1.ClusterAgentClassificationKind)}
	}
	written := maps.Clone(object.Object)
	delete(written, "status")
	data, err := json.Marshal(written)
	if err != nil {
		return nil, []error{err}
	}
	problems, err := strictjson.UnmarshalStrict(data, rule, strictjson.DisallowUnknownFields)
	if err != nil {
		return nil, []error{wrongType(err)}
	}
	for i, problem := range problems {
		problems[i] = unknownField(problem)
	}
	if len(content.IsDNS1123Subdomain(rule.GetName())) > 0 {
		problems = append(problems, errName)
	}
	if namespace := rule.GetNamespace(); namespace != "" && len(content.IsDNS1123Label(namespace)) > 0 {
		problems = append(problems, errNamespace)
	}
	for _, field := range required {
		if value, _, _ := unstructured.NestedFieldNoCopy(written, "spec", field); value == nil {
			problems, rule = append(problems, fmt.Errorf("spec.%s is required", field)), nil
		}
	}
	return rule, problems
}

var (
	errName      = errors.New("metadata.name must be 1 to 253 lower-case letters, digits, '-' or '.', with a letter or digit at both ends")
	errNamespace = errors.New("metadata.namespace must be 1 to 63 lower-case letters, digits or '-', with a letter or digit at both ends")
)

func wrongType(err error) error {
	wrong, ok := errors.AsType[*stdjson.UnmarshalTypeError](err)
	if !ok {
		return err
	}
	got, _, _ := strings.Cut(wrong.Value, " ")
	got = map[string]string{"bool": "a boolean", "number": "a number", "string": "a string", "array": "a list", "object": "a map"}[got]
	switch wrong.Type.String() {
	case "string":
		return fmt.Errorf("%s must be a string, but YAML reads it as %s: put the value in quotes", wrong.Field, got)
	case "int32":
		return fmt.Errorf("%s must be a whole number of 32 bits, without quotes", wrong.Field)
	default:
		return fmt.Errorf("%s cannot be %s", wrong.Field, got)
	}
}

func unknownField(err error) error {
	if field, ok := errors.AsType[strictjson.FieldError](err); ok {
		switch field.FieldPath() {
		case "spec.valueQuery", "spec.priority", "spec.namespaceSelector", "spec.agentSelector", "spec.maxChanged", "spec.target":
			return fmt.Errorf("%w: only a %s has it", err, v1beta1.ClusterAgentClassificationKind)
		}
	}
	return fmt.Errorf("%w: check its spelling and its indentation", err)
}
