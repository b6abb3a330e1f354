package classify

import (
	"fmt"
	"strings"

	"github.com/agent-classifier/agent-classifier/internal/printable"
)

// Finding is one refusal or warning.
type Finding struct {
	// Reason is one word in CamelCase, as in a condition.
	Reason string
	Refuse bool
	// Field is a field of the spec, such as query.
	Field string
	// Message is one printable line, with the cure.
	Message string
	// Text is the query in Field if the finding has a place in it, which is then Offset bytes in.
	Text   string
	Offset int
}

// Detail is the message, after the line, the column and the offending text where there are any.
func (f Finding) Detail() string {
	const shown = 24
	if f.Text == "" {
		return f.Message
	}
	line, column := printable.Place(f.Text, f.Offset)
	place := fmt.Sprintf("line %d, column %d", line, column)
	if rest, _, _ := strings.Cut(f.Text[min(f.Offset, len(f.Text)):], "\n"); rest != "" {
		place += ", at `" + printable.Line(rest, shown) + "`"
	}
	return place + ": " + f.Message
}

// String is the whole finding on one line.
func (f Finding) String() string { return "spec." + f.Field + ": " + f.Detail() }
