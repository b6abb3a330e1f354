package files

import (
	"bytes"
	"errors"
	"io"
	"iter"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// sniffed is how much of a text has to be sound JSON for the rest to be taken for it.
const sniffed = 1 << 20

// startsAsJSON reports whether the text starts with a JSON object or array. YAML cannot read several in a row, and is
// slow on one. A brace at the start does not tell, since YAML's flow style has one too.
func startsAsJSON(text io.Reader) (bool, error) {
	start := &io.LimitedReader{R: text, N: sniffed}
	decoder := jsontext.NewDecoder(start, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	opens := decoder.PeekKind() == '{' || decoder.PeekKind() == '['
	err := decoder.SkipValue()
	if _, syntax := errors.AsType[*jsontext.SyntacticError](err); syntax || errors.Is(err, io.EOF) {
		return opens && start.N == 0 && errors.Is(err, io.ErrUnexpectedEOF), nil
	}
	return opens, err
}

// jsonDocuments ends at the first fault. What follows the first object, unless that is another, is read as YAML.
func jsonDocuments(text io.Reader, keep KeepAgent) iter.Seq2[document, error] {
	return func(yield func(document, error) bool) {
		r := newJSONReader(text)
		for first := true; ; first = false {
			doc, err := r.document(keep)
			if err != nil {
				if !errors.Is(err, io.EOF) {
					yield(document{}, r.explain(err))
				}
				return
			}
			if !yield(doc, nil) {
				return
			}
			ends := r.lineAt(r.decoder.InputOffset()) - 1
			if first && r.decoder.PeekKind() != '{' && len(bytes.TrimSpace(r.ahead.Bytes())) > 0 {
				// An empty list stands in for the object, with its lines.
				read := "{kind: List, items: []" + strings.Repeat("\n", ends) + "}"
				yamlDocuments(io.MultiReader(strings.NewReader(read), &r.ahead, text), keep)(yield)
				return
			}
		}
	}
}
