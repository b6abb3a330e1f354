// Package inventory knows which fields an Agent's inventory and $host can have, and which ones a fleet does have.
// It keeps no values, runs no query and touches no cluster.
package inventory

import (
	"bytes"
	_ "embed"
)

//go:embed sample.json
var sample []byte

// Sample returns the inventory of a typical server, for trying a query where there are no Agents.
// It has every field that a physical host can have.
func Sample() []byte { return bytes.Clone(sample) }

// Empty reports whether raw says nothing about a host: it is absent, null, or only objects with
// nothing else in them, which is what assisted-service stores until the host has reported.
func Empty(raw []byte) bool {
	// Any value but null and an object has a byte, outside a name, that this loop does not expect.
	for rest := raw; len(rest) > 0; rest = rest[1:] {
		switch rest[0] {
		case '{', '}', ',', ':', ' ', '\t', '\r', '\n', 'n', 'u', 'l':
		case '"':
			rest = bytes.TrimLeft(afterString(rest), " \t\r\n")
			if len(rest) == 0 || rest[0] != ':' {
				return false
			}
		default:
			return false
		}
	}
	return true
}

// afterString returns what follows the JSON string that text starts with.
func afterString(text []byte) []byte {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return text[i+1:]
		}
	}
	return nil
}
