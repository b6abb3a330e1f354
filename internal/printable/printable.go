// Package printable shows users' text in messages and terminals, as text and nothing else. It imports nothing of the module.
package printable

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

// Line makes users' text safe for a message or a terminal. It gives one
// line of at most limit characters, with control and format characters escaped.
func Line(s string, limit int) string {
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
	before := Before(text, offset)
	return strings.Count(before, "\n") + 1, utf8.RuneCountInString(lastLine(before)) + 1
}

// Caret gives two lines: the text around a byte offset, and a caret under it.
func Caret(text string, offset int) string {
	before := Before(text, offset)
	after, _, _ := strings.Cut(text[len(before):], "\n")
	after = strings.TrimSuffix(after, "\r")

	rightWidth := utf8.RuneCountInString(Line(after, caretWidth/2))
	left := Tail(before, caretWidth-rightWidth)
	indent := utf8.RuneCountInString(left)
	return left + Line(after, caretWidth-indent) + "\n" + strings.Repeat(" ", indent) + "^"
}

// Tail is like Line, but keeps the end of the last line.
func Tail(s string, limit int) string {
	var out []rune
	for _, r := range lastLine(s) {
		out = appendPrintable(out, r)
	}
	if len(out) > limit {
		return ellipsis + string(out[len(out)-limit+1:])
	}
	return string(out)
}

// Before gives the text before the character that holds a byte offset, which may lie outside it.
func Before(text string, offset int) string {
	offset = max(0, min(offset, len(text)))
	for 0 < offset && offset < len(text) && !utf8.RuneStart(text[offset]) {
		offset--
	}
	return text[:offset]
}

func lastLine(text string) string {
	return text[strings.LastIndexByte(text, '\n')+1:]
}

// Count gives a number with its noun, such as "1 Agent" or "2 Agents".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
