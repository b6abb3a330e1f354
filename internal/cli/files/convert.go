package files

import (
	"bytes"
	"errors"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v3"
)

// booleans are the words that kubectl, which reads YAML 1.1, takes for booleans where the parser sees strings.
var booleans = map[string]bool{
	"y": true, "Y": true, "yes": true, "Yes": true, "YES": true, "on": true, "On": true, "ON": true,
	"n": false, "N": false, "no": false, "No": false, "NO": false, "off": false, "Off": false, "OFF": false,
}

var errScalar = errors.New("the value has no form in JSON: put it in quotes, with no !!tag")

// toJSON converts as kubectl does, but through an encoder that refuses a repeated key. The YAML library's own refusal
// lists every pair of them, which takes gigabytes for a fleet that was joined without separators.
func toJSON(root *yaml.Node) (jsontext.Value, error) {
	var out bytes.Buffer
	err := write(jsontext.NewEncoder(&out, jsontext.AllowInvalidUTF8(true)), root)
	return out.Bytes(), err
}

func write(out *jsontext.Encoder, node *yaml.Node) error {
	switch node.Kind {
	case yaml.AliasNode:
		return write(out, node.Alias)
	case yaml.MappingNode:
		return writeMap(out, node)
	case yaml.SequenceNode:
		return writeList(out, node)
	default:
		value, err := scalar(node)
		if text, isText := value.(string); isText {
			return out.WriteToken(jsontext.String(text))
		}
		if err != nil || json.MarshalEncode(out, value) != nil {
			return atLine(node.Line, errScalar)
		}
		return nil
	}
}

func writeList(out *jsontext.Encoder, node *yaml.Node) error {
	if err := out.WriteToken(jsontext.BeginArray); err != nil {
		return atLine(node.Line, errors.Unwrap(err))
	}
	for _, item := range node.Content {
		if err := write(out, item); err != nil {
			return err
		}
	}
	return out.WriteToken(jsontext.EndArray)
}

func writeMap(out *jsontext.Encoder, node *yaml.Node) error {
	members, err := membersOf(node)
	if err != nil {
		return err
	}
	if err := out.WriteToken(jsontext.BeginObject); err != nil {
		return atLine(node.Line, errors.Unwrap(err))
	}
	for _, m := range members {
		// The only name that the encoder refuses is one that it has had.
		if out.WriteToken(jsontext.String(m.name)) != nil {
			return atLine(m.line, repeatedKey(m.name, cureForRepeat(m, out.StackDepth() == 1)))
		}
		if err := write(out, m.value); err != nil {
			return err
		}
	}
	return out.WriteToken(jsontext.EndObject)
}

func cureForRepeat(m member, atTop bool) string {
	switch {
	case m.merged:
		return "kubectl would take the one that << brings in, so put one << before the keys that override it"
	case atTop:
		return "put a line of --- between two objects, or else keep one"
	case m.name == "apiVersion" || m.name == "kind":
		return "start each item of a list with a dash, or else keep one"
	default:
		return "keep one"
	}
}

// scalar gives the value that kubectl reads.
func scalar(node *yaml.Node) (value any, err error) {
	if b, ok := booleans[node.Value]; ok && (node.Style == 0 || node.Tag == "!!bool") {
		return b, nil
	}
	if node.Tag == "!!str" || node.Tag == "!!timestamp" {
		return node.Value, nil
	}
	var decoded any
	err = node.Decode(&decoded)
	return decoded, err
}
