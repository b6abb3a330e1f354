package report

import (
	"fmt"
	"strings"

	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
)

// verdict sums up the report in a headline and a few lines. The headline is about the pools, if any is known.
func (r *Report) verdict() (headline string, rest []string) {
	var lines []string
	if len(r.Supply.Pools) > 0 {
		lines = append(lines, r.Supply.Verdict())
	}
	lines = append(lines, fmt.Sprintf("%s, %d claimable, %d claimed", r.Noun().Count(r.Agents), r.Claimable, r.Claimed))
	if concerns := r.concerns(); concerns != "" {
		lines = append(lines, "To look at: "+concerns)
	}
	if len(r.Supply.Pools) == 0 && r.Supply.Unread != "" {
		lines = append(lines, r.Supply.Verdict())
	}
	if r.Pending > 0 {
		pending := "The labels below are yet to be written on " + r.Noun().Count(r.Pending)
		if len(r.Supply.Pools) > 0 && !r.forecast.Applies() {
			pending += ", so the " + r.Supply.Noun() + "s do not see them"
		}
		lines = append(lines, pending)
	}
	return lines[0], lines[1:]
}

func (r *Report) concerns() string {
	failing := map[fleet.Ref]bool{}
	for _, cause := range r.Failing {
		for _, agent := range cause.Agents {
			failing[agent] = true
		}
	}
	var concerns []string
	add := func(agents int, what string) {
		if agents > 0 {
			concerns = append(concerns, fmt.Sprintf("%d %s", agents, what))
		}
	}
	add(len(failing), "failing")
	add(len(r.Outliers), "odd")
	add(len(r.Unclassified), "unclassified")
	add(len(r.NoInventory), "without an inventory")
	return strings.Join(concerns, ", ")
}
