package inventory

import (
	"bytes"
	"errors"
	"iter"
	"slices"
	"strings"
	"sync"
	"unique"

	"github.com/go-json-experiment/json/jsontext"
)

// A real inventory has about 70 paths of up to 60 bytes. One past these bounds is opaque.
const (
	maxPaths      = 512
	maxPathLength = 256
)

var errTooVaried = errors.New("too many or too long field names")

// Each line of a shape is a path and one of these marks.
const (
	markAlways    = '+' // every holder of the field has a value for it
	markSometimes = '-'
)

// opaque is the shape of an inventory that may have any field.
var opaque = Shape{unique.Make("")}

// Shape is the set of fields that one inventory and its $host have, and which of them some array element lacks.
// Equal shapes share their memory. The zero Shape stands for no inventory.
type Shape struct{ lines unique.Handle[string] }

// ShapeOf returns the shape of an inventory and of its $host, which may be nil, in time linear in their size.
func ShapeOf(inventory, host []byte) Shape {
	if Empty(inventory) {
		return Shape{}
	}
	s := scanners.Get().(*scanner)
	defer scanners.Put(s)
	s.reset()
	if s.scan(Root, inventory) != nil || len(host) > 0 && s.scan(HostRoot, host) != nil {
		return opaque
	}
	return s.shape()
}

// fields yields each path, and whether every holder has a value for it.
func (s Shape) fields() iter.Seq2[Path, bool] {
	return func(yield func(Path, bool) bool) {
		for line := range strings.Lines(s.lines.Value()) {
			mark := len(line) - len("+\n")
			if !yield(Path(line[:mark]), line[mark] == markAlways) {
				return
			}
		}
	}
}

var scanners = sync.Pool{New: func() any { return &scanner{index: map[Path]int{}} }}

// scanner counts the values, other than null, at each path of one inventory.
type scanner struct {
	decoder    jsontext.Decoder
	path, name []byte
	index      map[Path]int // of paths and counts
	paths      []Path
	counts     []int
}

func (s *scanner) reset() {
	s.paths, s.counts = s.paths[:0], s.counts[:0]
	clear(s.index)
}

func (s *scanner) scan(origin Path, raw []byte) error {
	s.decoder.Reset(bytes.NewBuffer(raw), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	s.path = append(s.path[:0], origin...)
	return s.value()
}

func (s *scanner) value() error {
	token, err := s.decoder.ReadToken()
	if err != nil {
		return err
	}
	kind := token.Kind()
	if err := s.count(kind); err != nil || kind != '{' && kind != '[' {
		return err
	}
	for here := len(s.path); s.decoder.PeekKind() != '}' && s.decoder.PeekKind() != ']'; s.path = s.path[:here] {
		if err := s.descend(kind); err != nil {
			return err
		}
		if err := s.value(); err != nil {
			return err
		}
	}
	_, err = s.decoder.ReadToken()
	return err
}

// descend extends the path to the next member of an object or array.
func (s *scanner) descend(container jsontext.Kind) error {
	if container == '[' {
		s.path = append(s.path, elements...)
		return nil
	}
	quoted, err := s.decoder.ReadValue()
	if err != nil {
		return err
	}
	s.name, err = jsontext.AppendUnquote(s.name[:0], quoted)
	s.path = appendField(s.path, s.name)
	return err
}

func (s *scanner) count(kind jsontext.Kind) error {
	i, seen := s.index[Path(s.path)]
	if !seen {
		if i = len(s.paths); i == maxPaths || len(s.path) > maxPathLength {
			return errTooVaried
		}
		path := Path(s.path)
		s.index[path], s.paths, s.counts = i, append(s.paths, path), append(s.counts, 0)
	}
	if kind != 'n' {
		s.counts[i]++
	}
	return nil
}

func (s *scanner) shape() Shape {
	slices.Sort(s.paths)
	lines := s.path[:0]
	for _, path := range s.paths {
		mark := byte(markAlways)
		if s.counts[s.index[path]] < s.counts[s.index[path.Holder()]] {
			mark = markSometimes
		}
		lines = append(append(lines, path...), mark, '\n')
	}
	s.path = lines
	return Shape{unique.Make(string(lines))}
}
