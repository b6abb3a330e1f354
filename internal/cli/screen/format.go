package screen

import (
	"fmt"
	"io"
	"slices"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"sigs.k8s.io/yaml"
)

// Format is a value of -o.
type Format string

// The formats. Wide is Table with nothing left out.
const (
	Table    Format = "table"
	Wide     Format = "wide"
	Markdown Format = "markdown"
	JSON     Format = "json"
	YAML     Format = "yaml"
)

// Result is what a command found. Scripts get its exported fields.
type Result interface {
	Draw(page *Page)
}

// Exporter is a Result with formats of its own.
type Exporter interface {
	Export(out io.Writer, format Format) error
}

// Write gives a result in a format.
func Write(out io.Writer, format Format, result Result) error {
	if exporter, ok := result.(Exporter); ok && !slices.Contains([]Format{"", Table, Wide, Markdown, JSON, YAML}, format) {
		return exporter.Export(out, format)
	}
	if format != JSON && format != YAML {
		page := NewPage(out, format)
		result.Draw(page)
		return page.Flush()
	}
	data, err := Encode(result)
	if err == nil && format == YAML {
		data, err = yaml.JSONToYAML(data)
	}
	if err == nil {
		_, err = out.Write(data)
	}
	return err
}

// JSON writes one value, indented and in full.
func (p *Page) JSON(value jsontext.Value) {
	data, err := Encode(value)
	if err != nil {
		p.Line(0, Red.Text(err.Error()))
	}
	_, _ = p.out.Write(data)
}

// Encode gives indented JSON. It also escapes the control and format characters that JSON allows as they are, since a terminal acts on them.
func Encode[T any](value T) ([]byte, error) {
	data, err := json.Marshal(value, json.Deterministic(true), jsontext.WithIndent(indentation), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(data, func(b byte) bool { return b > '~' }) {
		return append(data, '\n'), nil
	}
	safe := make([]byte, 0, len(data)+1)
	for _, r := range string(data) {
		if r == '\n' || unicode.IsGraphic(r) || utf16.RuneLen(r) > 1 {
			safe = utf8.AppendRune(safe, r)
		} else {
			safe = fmt.Appendf(safe, `\u%04x`, r)
		}
	}
	return append(safe, '\n'), nil
}
