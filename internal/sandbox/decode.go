package sandbox

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
)

// document is the last JSON text that was read. A host's valueQueries come in a request of their own, just after its queries.
type document struct {
	text  []byte
	value any
}

func (d *document) read(text []byte) error {
	if bytes.Equal(d.text, text) {
		return nil
	}
	*d = document{}
	value, err := decode(text)
	if err == nil {
		*d = document{text, value}
	}
	return err
}

// decode gives the jq value of a JSON text, and null for an empty one.
func decode(data []byte) (any, error) {
	if len(data) == 0 {
		return nil, nil
	}
	d := jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	v, err := decodeValue(d)
	if err != nil {
		return nil, err
	}
	if _, err := d.ReadToken(); !errors.Is(err, io.EOF) {
		return nil, errors.New("text follows its JSON value")
	}
	return v, nil
}

func decodeValue(d *jsontext.Decoder) (any, error) {
	token, err := d.ReadToken()
	if err != nil {
		return nil, err
	}
	switch token.Kind() {
	case '{':
		return decodeObject(d)
	case '[':
		return decodeArray(d)
	case '"':
		return token.String(), nil
	case '0':
		return decodeNumber(token.String()), nil
	case 't', 'f':
		return token.Bool(), nil
	default:
		return nil, nil
	}
}

// decodeNumber loses no digit. gojq would parse a json.Number at each use, so
// the usual number becomes an int.
func decodeNumber(literal string) any {
	if n, err := strconv.Atoi(literal); err == nil {
		return n
	}
	return json.Number(literal)
}

func decodeObject(d *jsontext.Decoder) (any, error) {
	object := map[string]any{}
	for {
		token, err := d.ReadToken()
		if err != nil || token.Kind() == '}' {
			return object, err
		}
		name := token.String()
		if object[name], err = decodeValue(d); err != nil {
			return nil, err
		}
	}
}

func decodeArray(d *jsontext.Decoder) (any, error) {
	array := []any{}
	for d.PeekKind() != ']' {
		v, err := decodeValue(d)
		if err != nil {
			return nil, err
		}
		array = append(array, v)
	}
	_, err := d.ReadToken()
	return array, err
}
