package files

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

var (
	errKey   = errors.New("a key must be text: put it in quotes, or the whole value if that starts with {")
	errMerge = errors.New("<< needs a map, or a list of maps")
)

// member is a key of a YAML map, with its value.
type member struct {
	name  string
	line  int
	value *yaml.Node
	// merged is set if a merge key, <<, brought it in.
	merged bool
}

// membersOf resolves merge keys. A member gives way to a key that is written after its <<. Any other repeat is left in.
func membersOf(node *yaml.Node) ([]member, error) {
	members := make([]member, 0, len(node.Content)/2)
	for pair := range slices.Chunk(node.Content, 2) {
		key, value := pair[0], pair[1]
		if key.Tag == "!!merge" {
			merged, err := merge(key.Line, value)
			if err != nil {
				return nil, err
			}
			members = append(members, merged...)
			continue
		}
		name, ok := nameOf(target(key))
		if !ok {
			return nil, atLine(key.Line, errKey)
		}
		members = append(members, member{name: name, line: key.Line, value: value})
	}
	return withoutOverridden(members), nil
}

// merge gives what one << brings in. Of several maps, the first that has a key counts.
func merge(line int, value *yaml.Node) (merged []member, err error) {
	sources := []*yaml.Node{value}
	if value.Kind == yaml.SequenceNode {
		sources = value.Content
	}
	firstIn := map[string]int{}
	for i, source := range sources {
		if target(source).Kind != yaml.MappingNode {
			return nil, atLine(line, errMerge)
		}
		members, err := membersOf(target(source))
		if err != nil {
			return nil, err
		}
		for _, m := range members {
			if first, seen := firstIn[m.name]; !seen || first == i {
				firstIn[m.name] = i
				merged = append(merged, member{name: m.name, line: line, value: m.value, merged: true})
			}
		}
	}
	return merged, nil
}

func withoutOverridden(members []member) []member {
	first := slices.IndexFunc(members, func(m member) bool { return m.merged })
	if first < 0 {
		return members
	}
	written := map[string]bool{}
	for _, m := range members[first:] {
		written[m.name] = !m.merged
	}
	return slices.DeleteFunc(members, func(m member) bool { return m.merged && written[m.name] })
}

// nameOf gives a key as JSON has it, where a number or a boolean is a string.
func nameOf(key *yaml.Node) (name string, ok bool) {
	if key.Kind != yaml.ScalarNode {
		return "", false
	}
	value, err := scalar(key)
	if name, ok := value.(string); ok {
		// Files that were joined keep their byte-order marks, which the parser drops only at the very start.
		return strings.TrimPrefix(name, "\ufeff"), true
	}
	return fmt.Sprint(value), err == nil && value != nil
}

// target is what an alias stands for, and any other node itself.
func target(node *yaml.Node) *yaml.Node { return cmp.Or(node.Alias, node) }
