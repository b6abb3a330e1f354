package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/agent-classifier/agent-classifier/internal/cli/report"
	"github.com/agent-classifier/agent-classifier/internal/cli/screen"
)

func newReportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report",
		Short: "Show the fleet at a glance",
		Long: `Chart the values of each key, with how many of their Agents are claimable, and
name the Agents that are unclassified, failing or without an inventory.

The labels are those that the rules give, so no controller has to be running.`,
		Example: `  # See the whole hub
  agent-classifier report -A

  # See a dump as it would be with other rules
  agent-classifier report --agents agents.json -f rules/`,
		Args:              withUsage(cobra.NoArgs),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	addWork(cmd, runReport).addFilenames(cmd)
	return cmd
}

func runReport(ctx context.Context, j *job, _ []string) (screen.Result, error) {
	manifests, err := j.soundManifests()
	if err != nil {
		return nil, err
	}
	f, err := j.forecast(ctx, manifests, false)
	if err != nil {
		return nil, err
	}
	return report.Of(f), nil
}
