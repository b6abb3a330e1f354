// Package screen lays out results for a terminal, a pipe, a pull request or a script. All text that goes through it
// is made printable. It knows nothing of Agents or rules.
package screen

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/agent-classifier/agent-classifier/internal/printable"
)

// maxText bounds any one piece of text, in characters.
const maxText = 1000

// Style is a terminal's code for a colour or a weight.
type Style string

// The styles.
const (
	Plain  Style = ""
	Bold   Style = "1"
	Faint  Style = "2"
	Red    Style = "31"
	Green  Style = "32"
	Yellow Style = "33"
	Cyan   Style = "36"
)

// Text is one printable line in one style.
type Text struct {
	text   string
	style  Style
	number bool
}

// Text makes any string into a Text.
func (s Style) Text(text string) Text { return Text{text: printable.Line(text, maxText), style: s} }

// Textf is Text with a format.
func (s Style) Textf(format string, args ...any) Text { return s.Text(fmt.Sprintf(format, args...)) }

// Number is a count for a table. A zero is faint, so that the others stand out.
func (s Style) Number(n int) Text {
	if n == 0 {
		s = Faint
	}
	return Text{text: strconv.Itoa(n), style: s, number: true}
}

// Bar is a bar of a chart, as long as part is of whole. Any part above zero can be seen.
func (s Style) Bar(part, whole, length int) Text {
	const eighths = 8
	filled := (part*length*eighths + whole - 1) / max(whole, 1)
	tip := []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[filled%eighths]
	return s.Text(strings.Repeat("█", filled/eighths) + tip)
}

// cells is how many of a terminal's columns the text takes.
func cells(text string) (n int) {
	for _, r := range text {
		n += runeCells(r)
	}
	return n
}

func runeCells(r rune) int {
	switch kind := width.LookupRune(r).Kind(); {
	case unicode.Is(unicode.Mn, r):
		return 0
	case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
		return 2
	default:
		return 1
	}
}

// clip shortens text to a number of columns.
func clip(text string, room int) string {
	if cells(text) <= room {
		return text
	}
	used := 0
	for i, r := range text {
		if used += runeCells(r); used >= room {
			return text[:i] + "…"
		}
	}
	return text
}
