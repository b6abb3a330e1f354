package files

import (
	"fmt"

	"go.yaml.in/yaml/v3"

	"github.com/agent-classifier/agent-classifier/internal/printable"
)

const (
	// maxAliased is how many bytes the aliases of one file may stand for.
	maxAliased = 16 << 20
	// nodeSize is what a key or a value counts for besides its text, so that empty ones are not free.
	nodeSize = 16
)

var errAliases = fmt.Errorf("the file's aliases (*name) stand for more than %d MiB, which is the limit: "+
	"use fewer, or split the file", maxAliased>>20)

// aliasBudget weighs a file's aliases without expanding them. The library's own guard counts values and not their
// length, and so passes one long text that is used many times.
type aliasBudget struct {
	spent   int
	anchors map[*yaml.Node]int
}

// spend charges for the aliases of one document. If it succeeds, they are safe to follow.
func (b *aliasBudget) spend(root *yaml.Node) error {
	b.anchors = map[*yaml.Node]int{}
	_, err := b.weigh(root)
	return err
}

func (b *aliasBudget) weigh(node *yaml.Node) (int, error) {
	if node.Kind == yaml.AliasNode {
		size, complete := b.anchors[node.Alias]
		if !complete {
			return 0, atLine(node.Line, fmt.Errorf("the alias *%s must come after the whole of its anchor's value, with no --- between them",
				printable.Line(node.Value, maxKey)))
		}
		if b.spent += size; b.spent > maxAliased {
			return 0, atLine(node.Line, errAliases)
		}
		return size, nil
	}
	total := nodeSize + len(node.Value)
	for _, child := range node.Content {
		size, err := b.weigh(child)
		if err != nil {
			return 0, err
		}
		total += size
	}
	if node.Anchor != "" {
		b.anchors[node] = total
	}
	return total, nil
}
