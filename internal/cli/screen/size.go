package screen

import (
	"strings"
	"unicode/utf8"
)

const (
	// enclosing is how many levels of a Result may lie around a value.
	enclosing = 4
	// longestEscape is that of YAML for a character outside the basic plane, \U0010ffff.
	longestEscape = 10
)

// Size is the most bytes that a value in compact JSON takes in any format, with its indentation and its escapes.
// Indentation grows with the square of the depth, so this is worked out without printing.
func Size(value []byte) int {
	depth, quoted, escaped := enclosing, false, false
	newLine := func() int { return 1 + depth*len(indentation) }
	size := newLine()
	for _, r := range string(value) {
		size++
		switch {
		case r >= utf8.RuneSelf:
			size += longestEscape
		case escaped:
			escaped = false
		case quoted && strings.ContainsRune(`\ `, r):
			// YAML can break a string at a space or at a line's end.
			escaped, size = r == '\\', size+newLine()+len(indentation)
		case r == '"':
			quoted = !quoted
		case r == ':' || r == '\'':
			size++ // A space follows the one, and YAML doubles the other.
		case quoted:
		case r == '[' || r == '{':
			depth++
			size += newLine()
		case r == ']' || r == '}':
			depth--
			size += newLine()
		case r == ',':
			size += newLine()
		}
	}
	return size
}
