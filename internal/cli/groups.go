package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/cli/groups"
	"github.com/agent-classifier/agent-classifier/internal/cli/screen"
)

func newGroupsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "groups",
		Short: "Sort hosts into kinds of machine, and name the odd ones",
		Long: `Sort hosts into kinds of machine by their model, CPU, memory, disks, ports and
accelerators, and name the odd ones with what differs. It needs no rules.

With -o rules, print a rule that labels each host with its kind.`,
		Example: `  # See what the hub has
  agent-classifier groups -A

  # Write a first rule, and see what it would do
  agent-classifier groups -A -o rules > machine-type.yaml
  agent-classifier preview -f machine-type.yaml`,
		Args:              withUsage(cobra.NoArgs),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	addWork(cmd, runGroups, "rules")
	return cmd
}

func runGroups(ctx context.Context, j *job, _ []string) (screen.Result, error) {
	live, err := j.look(ctx, fleet.Agents)
	if err != nil {
		return nil, err
	}
	census, err := groups.Of(ctx, live.Hosts)
	if err != nil {
		return nil, err
	}
	return census, nil
}
