package query

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	ellipsis   = "…"
	caretWidth = 70
)

// Printable makes users' text safe for a message or a terminal. It gives one
// line of at most limit characters, with control and format characters escaped.
func Printable(s string, limit int) string {
	var out []rune
	for _, r := range s {
		if out = appendPrintable(out, r); len(out) <= limit {
			continue
		}
		if limit < 1 {
			return ""
		}
		return string(out[:limit-1]) + ellipsis
	}
	return string(out)
}

func appendPrintable(out []rune, r rune) []rune {
	switch {
	case unicode.IsGraphic(r):
		return append(out, r)
	case r == '\t' || r == '\n' || r == '\r':
		return append(out, ' ')
	default:
		return append(out, []rune(strings.Trim(strconv.QuoteRune(r), "'"))...)
	}
}

// Place gives the line and the column, in characters, of a byte offset. Both count from 1.
func Place(text string, offset int) (line, column int) {
	before, _ := cut(text, offset)
	return strings.Count(before, "\n") + 1, utf8.RuneCountInString(lastLine(before)) + 1
}

// Caret gives two lines: the text around a byte offset, and a caret under it.
func Caret(text string, offset int) string {
	before, after := cut(text, offset)
	after, _, _ = strings.Cut(after, "\n")
	after = strings.TrimSuffix(after, "\r")

	rightWidth := utf8.RuneCountInString(Printable(after, caretWidth/2))
	left := printableTail(lastLine(before), caretWidth-rightWidth)
	indent := utf8.RuneCountInString(left)
	return left + Printable(after, caretWidth-indent) + "\n" + strings.Repeat(" ", indent) + "^"
}

// printableTail is like Printable, but keeps the end of the text.
func printableTail(s string, limit int) string {
	var out []rune
	for _, r := range s {
		out = appendPrintable(out, r)
	}
	if len(out) > limit {
		return ellipsis + string(out[len(out)-limit+1:])
	}
	return string(out)
}

// cut splits text before the character that holds the offset, or at its nearer end.
func cut(text string, offset int) (before, after string) {
	offset = max(0, min(offset, len(text)))
	for 0 < offset && offset < len(text) && !utf8.RuneStart(text[offset]) {
		offset--
	}
	return text[:offset], text[offset:]
}

func lastLine(text string) string {
	return text[strings.LastIndexByte(text, '\n')+1:]
}
