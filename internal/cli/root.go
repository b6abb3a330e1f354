// Package cli is the command line: flags, wiring and exit codes. The work is done in the packages that it calls.
package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/agent-classifier/agent-classifier/internal/cli/screen"
)

// Main runs the command that the arguments name, and gives the exit code. It is one of this package's, or of those given.
func Main(more ...*cobra.Command) int {
	if os.Getenv("GOGC") == "" {
		paceCollector()
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)
	root := newRootCommand()
	root.AddCommand(more...)
	setArgs(root, os.Args[0], os.Args[1:])
	if err := root.ExecuteContext(ctx); err != nil {
		page := screen.NewPage(os.Stderr, screen.Table)
		page.Error(err)
		_ = page.Flush()
		return 1
	}
	return 0
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:          "agent-classifier",
		Short:        "Label bare-metal hosts by their hardware",
		SilenceUsage: true,
		// An error can quote a host, a rule or a file, so Main makes it printable.
		SilenceErrors: true,
	}
	root.AddCommand(
		newCheckCommand(),
		newEvalCommand(),
		newExplainCommand(),
		newPreviewCommand(),
		newReportCommand(),
		newPoolsCommand(),
		newGroupsCommand(),
		newDumpCommand(),
		newManifestsCommand(),
		newPruneCommand(),
		newVersionCommand(),
	)
	return root
}
