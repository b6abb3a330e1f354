package files

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"

	"go.yaml.in/yaml/v3"
)

// The parser gives a document only as a whole tree, some 25 times the size of its text. So the items of a list are cut apart
// by their indentation, and parsed one by one. A cut in the wrong place, inside quotes or brackets, leaves a piece that
// does not parse. Then, and at any other doubt, the text is parsed whole.

var (
	errUncut = errors.New("the item cannot be read apart from its list")
	itemsKey = regexp.MustCompile(`^items: *\r?\n$`)
)

// cutLists gives the text with each top-level list emptied, and by the line of each list its items.
func cutLists(text []byte, keep KeepAgent) (rest []byte, lists map[int][]*item, err error) {
	// Such a directive changes what the tags in the pieces mean.
	if bytes.Contains(text, []byte("%TAG")) {
		return nil, nil, errUncut
	}
	lists = map[int][]*item{}
	for number := 1; len(text) > 0; number++ {
		line := firstLine(text)
		text = text[len(line):]
		var pieces [][]byte
		if bytes.HasPrefix(line, []byte("items:")) && itemsKey.Match(line) {
			pieces, text = cutItems(text)
		}
		if pieces == nil {
			rest = append(rest, line...)
			continue
		}
		batch, key := newBatch(), number
		rest = append(rest, "items: []\n"...)
		for _, piece := range pieces {
			batch.add(piece, func(piece []byte) (item, error) { return parseItem(piece, keep) })
			ends := bytes.Count(piece, []byte("\n"))
			rest, number = append(rest, bytes.Repeat([]byte("\n"), ends)...), number+ends
		}
		if lists[key], err = batch.wait(); err != nil {
			return nil, nil, err
		}
	}
	return rest, lists, nil
}

// cutItems takes from the start of a text the items of a block sequence.
func cutItems(text []byte) (pieces [][]byte, rest []byte) {
	depth, start, end := -1, 0, 0
	for line := range bytes.Lines(text) {
		content := bytes.TrimLeft(line, " ")
		indent := len(line) - len(content)
		switch dash := bytes.HasPrefix(content, []byte("- ")); {
		case dash && depth < 0:
			depth = indent
		case dash && indent == depth:
			pieces, start = append(pieces, text[start:end]), end
		case depth >= 0 && indent > depth, len(bytes.TrimSpace(content)) == 0, content[0] == '#':
		case depth < 0:
			return nil, text
		default:
			return append(pieces, text[start:end]), text[end:]
		}
		end += len(line)
	}
	return append(pieces, text[start:]), nil
}

func firstLine(text []byte) []byte {
	for line := range bytes.Lines(text) {
		return line
	}
	return nil
}

// parseItem reads a sequence of one item. It may have no anchor, since another piece could use that.
func parseItem(piece []byte, keep KeepAgent) (item, error) {
	var parsed yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(piece))
	if decoder.Decode(&parsed) != nil || !errors.Is(decoder.Decode(new(yaml.Node)), io.EOF) {
		return item{}, errUncut
	}
	root := parsed.Content[0]
	if root.Kind != yaml.SequenceNode || len(root.Content) != 1 || hasAnchor(root) {
		return item{}, errUncut
	}
	value, err := toJSON(root.Content[0])
	if err != nil {
		return item{}, err
	}
	return itemOf(value, keep), nil
}

func hasAnchor(node *yaml.Node) bool {
	return node.Anchor != "" || slices.ContainsFunc(node.Content, hasAnchor)
}

// itemsLine is that of a document's key "items", or 0.
func itemsLine(root *yaml.Node) int {
	if root.Kind == yaml.MappingNode && root.Style&yaml.FlowStyle == 0 {
		for pair := range slices.Chunk(root.Content, 2) {
			if pair[0].Value == "items" && pair[0].Column == 1 {
				return pair[0].Line
			}
		}
	}
	return 0
}
