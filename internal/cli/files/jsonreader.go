package files

import (
	"bytes"
	"errors"
	"io"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/agent-classifier/agent-classifier/internal/printable"
)

// jsonReader holds no more of a list than the item that it is at.
type jsonReader struct {
	decoder *jsontext.Decoder
	// ahead is the text that has been read past the offset, before which there are so many line ends.
	ahead  bytes.Buffer
	offset int64
	ends   int
}

func newJSONReader(text io.Reader) *jsonReader {
	r := &jsonReader{}
	r.decoder = jsontext.NewDecoder(io.TeeReader(text, &r.ahead), jsontext.AllowInvalidUTF8(true))
	return r
}

func (r *jsonReader) document(keep KeepAgent) (doc document, err error) {
	if r.decoder.PeekKind() != '{' {
		value, err := r.decoder.ReadValue()
		if err != nil {
			return doc, err
		}
		return document{self: itemOf(value, nil), line: r.lineAt(r.decoder.InputOffset() - int64(len(value)))}, nil
	}
	if _, err := r.decoder.ReadToken(); err != nil {
		return doc, err
	}
	doc.line = r.lineAt(r.decoder.InputOffset() - 1)
	for err == nil && r.decoder.PeekKind() != '}' {
		err = r.member(&doc, keep)
	}
	if err == nil {
		_, err = r.decoder.ReadToken()
	}
	if err == nil && doc.items == nil {
		doc.self = itemOf(r.ahead.Bytes()[:r.decoder.InputOffset()-r.offset], keep)
	}
	return doc, err
}

func (r *jsonReader) member(doc *document, keep KeepAgent) error {
	token, err := r.decoder.ReadToken()
	if err != nil {
		return err
	}
	switch name, kind := token.String(), r.decoder.PeekKind(); {
	case name == "items" && kind == '[':
		doc.items, err = r.items(keep)
	case name == "kind" && kind == '"':
		token, err = r.decoder.ReadToken()
		doc.Kind = token.String()
	case name == "apiVersion" && kind == '"':
		token, err = r.decoder.ReadToken()
		doc.APIVersion = token.String()
	default:
		_, err = r.decoder.ReadValue()
	}
	return err
}

func (r *jsonReader) items(keep KeepAgent) ([]*item, error) {
	batch := newBatch()
	_, err := r.decoder.ReadToken()
	for err == nil && r.decoder.PeekKind() != ']' {
		var value jsontext.Value
		if value, err = r.decoder.ReadValue(); err == nil {
			r.lineAt(r.decoder.InputOffset())
			batch.add(value, func(text []byte) (item, error) { return itemOf(text, keep), nil })
		}
	}
	if err == nil {
		_, err = r.decoder.ReadToken()
	}
	items, _ := batch.wait()
	return items, err
}

func (r *jsonReader) explain(err error) error {
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	if !ok {
		return err
	}
	line := r.lineAt(syntax.ByteOffset)
	if errors.Is(err, jsontext.ErrDuplicateName) {
		return atLine(line, repeatedKey(syntax.JSONPointer.LastToken(), "keep one"))
	}
	return atLine(line, errors.New("invalid JSON: "+printable.Line(syntax.Err.Error(), maxCause)))
}

// lineAt takes rising offsets, and drops the text before each. It counts as YAML does: LF, CR and CRLF each end a line.
func (r *jsonReader) lineAt(offset int64) int {
	text := r.ahead.Next(int(offset - r.offset))
	r.offset = offset
	r.ends += bytes.Count(text, []byte("\n")) + bytes.Count(text, []byte("\r")) - bytes.Count(text, []byte("\r\n"))
	return r.ends + 1
}
