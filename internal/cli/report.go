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
		Long: `Say whether the pools can get their hosts, chart the values of each key,
and name the hosts that are odd, unclassified, failing or without an inventory.

To hand it on, -o html gives one file that needs no network, -o csv a row for
each host, and -o markdown the summary for a ticket.

The labels are those that the rules give, so no controller has to be running.`,
		Example: `  # See the whole hub
  agent-classifier report -A

  # Make a page to send to someone
  agent-classifier report -A -o html > fleet.html

  # See a dump as it would be with other rules
  agent-classifier report --agents agents.json -f rules/`,
		Args:              withUsage(cobra.NoArgs),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	addWork(cmd, runReport, string(screen.Markdown), string(report.CSV), string(report.HTML)).addFilenames(cmd)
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
	r, err := report.Of(ctx, f)
	if err != nil {
		return nil, err
	}
	return r, nil
}
