package inventory

import (
	"strconv"
	"strings"
)

// Path names a field as jq does, such as .disks[].sizeBytes. It is always printable ASCII.
type Path string

// The paths of what a query is given: the inventory, and $host.
const (
	Root     Path = ""
	HostRoot Path = "$host"
)

const elements = "[]"

// Escaping these in a quoted name lets a Path be split without being parsed.
var separators = strings.NewReplacer(".", `\u002e`, "[", `\u005b`)

// Field returns the path of a field of the object at p.
func (p Path) Field(name string) Path { return Path(appendField([]byte(p), []byte(name))) }

// Elements returns the path of the elements of the array at p.
func (p Path) Elements() Path { return p + elements }

// Split returns the last field of p and the path of the object that holds it.
func (p Path) Split() (parent Path, name string) {
	dot := strings.LastIndexByte(string(p), '.')
	if dot < 0 {
		return Root, string(p)
	}
	return p[:dot], string(p[dot+1:])
}

// Origin returns HostRoot for a path of $host, and Root for one of the inventory.
func (p Path) Origin() Path {
	if strings.HasPrefix(string(p), string(HostRoot)) {
		return HostRoot
	}
	return Root
}

// InArray reports whether p is an array's element, or lies in one.
func (p Path) InArray() bool { return strings.Contains(string(p), elements) }

// Holder returns the innermost array element that p is or lies in, or else its Origin.
func (p Path) Holder() Path {
	if i := strings.LastIndex(string(p), elements); i >= 0 {
		return p[:i+len(elements)]
	}
	return p.Origin()
}

func appendField(path, name []byte) []byte {
	path = append(path, '.')
	if isIdentifier(name) {
		return append(path, name...)
	}
	return append(path, separators.Replace(strconv.QuoteToASCII(string(name)))...)
}

func isIdentifier(name []byte) bool {
	for i, c := range name {
		letter := 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || c == '_'
		if !letter && (i == 0 || c < '0' || c > '9') {
			return false
		}
	}
	return len(name) > 0
}
