package status

import (
	"fmt"
	"strings"

	"github.com/agent-classifier/agent-classifier/internal/classify"
)

const maxCauses = 3

// list gives the commonest causes of a topic, and counts the rest.
func (f Facts) list(about classify.Topic) string {
	groups := f.Groups[about]
	var parts []string
	for _, group := range groups[:min(len(groups), maxCauses)] {
		parts = append(parts, f.asCause(group))
	}
	if rest := len(groups) - len(parts); rest > 0 {
		parts = append(parts, fmt.Sprintf("and %d more", rest))
	}
	return strings.Join(parts, "; ")
}

func (f Facts) asCause(group classify.Group) string { return group.Cause + ", on " + f.who(group) }

// who names a few of a group's Agents, and counts the rest.
func (f Facts) who(group classify.Group) string {
	first := make([]string, len(group.First))
	for i, id := range group.First {
		first[i] = strings.TrimPrefix(id.String(), f.Rule.Namespace+"/")
	}
	names := strings.Join(first, ", ")
	if rest := group.Count - len(first); rest > 0 {
		return fmt.Sprintf("%s and %d more", names, rest)
	}
	return names
}
