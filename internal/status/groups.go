package status

import (
	"fmt"
	"strings"

	"github.com/agent-classifier/agent-classifier/internal/ledger"
)

const maxCauses = 3

// list gives the commonest causes, and counts the rest.
func list(groups []ledger.Group) string {
	var parts []string
	for _, group := range groups[:min(len(groups), maxCauses)] {
		parts = append(parts, asCause(group))
	}
	if rest := len(groups) - len(parts); rest > 0 {
		parts = append(parts, fmt.Sprintf("and %d more", rest))
	}
	return strings.Join(parts, "; ")
}

func asCause(group ledger.Group) string { return group.Cause + ", on " + who(group) }

// who names a few of a group's Agents, and counts the rest.
func who(group ledger.Group) string {
	names := strings.Join(group.Names, ", ")
	if rest := group.Count - len(group.Names); rest > 0 {
		return fmt.Sprintf("%s and %d more", names, rest)
	}
	return names
}

func agents(count int) string {
	if count == 1 {
		return "1 Agent"
	}
	return fmt.Sprintf("%d Agents", count)
}
