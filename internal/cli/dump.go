package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/agent-classifier/agent-classifier/internal/cli/dump"
	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/cli/screen"
)

func newDumpCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "dump",
		Short: "Save the hub for --agents, without its secrets",
		Long: `Write a List of the hub's hosts, rules, Namespaces and pools, with only the
fields that the other commands read. They give the same answers from it.

It covers all hosts unless -n or -l narrows it, and commands that read it keep
that view. It has no URL or key, but each host's inventory is whole. It is no
backup: never apply it to a cluster.`,
		Example: `  # Save the hub, and try rules on it with no cluster
  agent-classifier dump > hub.json
  agent-classifier preview -f rules/ --agents hub.json

  # Make a must-gather, or a dump from kubectl, safe to commit
  agent-classifier dump --agents must-gather/ -o yaml > hub.yaml`,
		Args:              withUsage(cobra.NoArgs),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	addWorkIn(cmd, []string{string(screen.JSON), string(screen.YAML)}, func(ctx context.Context, j *job, _ []string) (screen.Result, error) {
		j.allNamespaces, j.bareMetal = j.allNamespaces || *j.flags.Namespace == "", true
		live, err := j.look(ctx, fleet.Agents|fleet.Rules|fleet.Pools|fleet.Schema)
		if err != nil {
			return nil, err
		}
		// A Result is encoded whole, which would take several times the memory of the hub.
		j.progress.Stop()
		return nil, dump.Write(cmd.OutOrStdout(), screen.Format(cmd.Flag("output").Value.String()), live)
	})
	return cmd
}
