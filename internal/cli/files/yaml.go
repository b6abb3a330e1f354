package files

import (
	"bytes"
	"errors"
	"io"
	"iter"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"

	"github.com/agent-classifier/agent-classifier/internal/printable"
)

// yamlDocuments ends at a fault of syntax or of aliases, and goes on after any other.
func yamlDocuments(stream io.Reader, keep KeepAgent) iter.Seq2[document, error] {
	return func(yield func(document, error) bool) {
		text, err := io.ReadAll(unicode.UTF8.NewDecoder().Reader(stream))
		if err != nil {
			yield(document{}, err)
			return
		}
		docs, ok := inPieces(text, keep)
		if !ok {
			parse(text, keep)(yield)
		}
		for _, doc := range docs {
			if !yield(doc, nil) {
				return
			}
		}
	}
}

// inPieces gives the documents of a text that has lists, if it is sound and each list was cut from the right place.
func inPieces(text []byte, keep KeepAgent) (docs []document, ok bool) {
	rest, lists, err := cutLists(text, keep)
	if err != nil || len(lists) == 0 {
		return nil, false
	}
	for doc, err := range parse(rest, keep) {
		if err != nil {
			return nil, false
		}
		if items, cut := lists[doc.itemsLine]; cut {
			doc.items = items
			delete(lists, doc.itemsLine)
		}
		docs = append(docs, doc)
	}
	if len(lists) > 0 {
		return nil, false
	}
	return docs, true
}

func parse(text []byte, keep KeepAgent) iter.Seq2[document, error] {
	return func(yield func(document, error) bool) {
		decoder := yaml.NewDecoder(bytes.NewReader(text))
		var budget aliasBudget
		for {
			var parsed yaml.Node
			if err := decoder.Decode(&parsed); err != nil {
				if !errors.Is(err, io.EOF) {
					yield(document{}, yamlError(err))
				}
				return
			}
			root := parsed.Content[0]
			if err := budget.spend(root); err != nil {
				yield(document{}, err)
				return
			}
			if !yield(documentOf(root, keep)) {
				return
			}
		}
	}
}

func documentOf(root *yaml.Node, keep KeepAgent) (document, error) {
	value, err := toJSON(root)
	if err != nil {
		return document{}, err
	}
	line, items := root.Line, itemsLine(root)
	// The parser would keep the tree until the next document.
	*root = yaml.Node{}
	doc, err := newJSONReader(bytes.NewReader(value)).document(keep)
	doc.line, doc.itemsLine = line, items
	return doc, err
}

// yamlError adds the likely cure. The library gives only text, in which it leaves out the number of the first line.
func yamlError(err error) error {
	cause := printable.Line(strings.TrimPrefix(err.Error(), "yaml: "), maxCause)
	switch {
	case strings.HasPrefix(cause, "control characters"):
		return errors.New(cause + "; save the file as UTF-8")
	case strings.HasPrefix(cause, "unknown anchor"):
		return errors.New(cause + "; a value that starts with * needs quotes")
	case !strings.HasPrefix(cause, "line "):
		cause = "line 1: " + cause
	}
	if strings.Contains(cause, "<document start>") {
		return errors.New(cause + "; put a line of --- between two objects")
	}
	return errors.New(cause + "; look there and below: YAML is indented with plain spaces, " +
		"and a query that starts with [ or { or holds ': ' needs quotes")
}
