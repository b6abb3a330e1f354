package files

import (
	"bytes"
	"errors"
	"io"
	"iter"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/agent-classifier/agent-classifier/internal/printable"
)

// isJSON reports whether the text is one JSON value, alone or with an object after it. YAML cannot read the second
// form, and is slow on the first. A brace at the start does not tell, since YAML's flow style has one too.
func isJSON(text io.Reader) (bool, error) {
	decoder := jsontext.NewDecoder(text, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	var next jsontext.Token
	err := decoder.SkipValue()
	if err == nil {
		next, err = decoder.ReadToken()
	}
	if _, syntax := errors.AsType[*jsontext.SyntacticError](err); syntax {
		return false, nil
	} else if errors.Is(err, io.EOF) {
		return true, nil
	}
	return next.Kind() == '{', err
}

// jsonDocuments reads what has been seen of a text, and then the rest. It ends at the first fault.
func jsonDocuments(seen *bytes.Buffer, rest io.Reader) iter.Seq2[document, error] {
	return func(yield func(document, error) bool) {
		text := io.MultiReader(bytes.NewReader(seen.Bytes()), io.TeeReader(rest, seen))
		decoder, lines := jsontext.NewDecoder(text, jsontext.AllowInvalidUTF8(true)), lineCounter{ahead: seen}
		for {
			value, err := decoder.ReadValue()
			if err != nil {
				if !errors.Is(err, io.EOF) {
					yield(document{}, jsonError(err, &lines))
				}
				return
			}
			if !yield(document{json: value, line: lines.at(decoder.InputOffset() - int64(len(value)))}, nil) {
				return
			}
		}
	}
}

func jsonError(err error, lines *lineCounter) error {
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	if !ok {
		return err
	}
	line := lines.at(syntax.ByteOffset)
	if errors.Is(err, jsontext.ErrDuplicateName) {
		return atLine(line, repeatedKey(syntax.JSONPointer.LastToken(), "keep one"))
	}
	return atLine(line, errors.New("invalid JSON: "+printable.Line(syntax.Err.Error(), maxCause)))
}

// lineCounter turns rising offsets into lines, and keeps only the text past the last of them.
type lineCounter struct {
	ahead  *bytes.Buffer
	offset int64
	ends   int
}

// at counts as YAML does: LF, CR and CRLF each end a line.
func (c *lineCounter) at(offset int64) int {
	text := c.ahead.Next(int(offset - c.offset))
	c.offset = offset
	c.ends += bytes.Count(text, []byte("\n")) + bytes.Count(text, []byte("\r")) - bytes.Count(text, []byte("\r\n"))
	return c.ends + 1
}
