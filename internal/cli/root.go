// Package cli is the command line: flags, wiring and exit codes. The work is done in the packages that it calls.
package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

// Main runs the command that the arguments name, and gives the exit code.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)
	if newRootCommand().ExecuteContext(ctx) != nil {
		return 1
	}
	return 0
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:          "agent-classifier",
		Short:        "Label bare-metal hosts by their hardware",
		SilenceUsage: true,
	}
	root.AddCommand(
		newRunCommand(),
		newVersionCommand(),
	)
	return root
}
