package files

import (
	"errors"
	"io"
	"iter"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/agent-classifier/agent-classifier/internal/printable"
)

// yamlDocuments ends at a fault of syntax or of aliases, and goes on after any other.
func yamlDocuments(text io.Reader) iter.Seq2[document, error] {
	return func(yield func(document, error) bool) {
		decoder := yaml.NewDecoder(text)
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
			value, err := toJSON(root)
			doc := document{json: value, line: root.Line}
			// The parser would keep the tree, which is many times the size of the text, until the next document.
			*root = yaml.Node{}
			if !yield(doc, err) {
				return
			}
		}
	}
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
