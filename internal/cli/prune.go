package cli

import (
	"bufio"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/agent-classifier/agent-classifier/internal/cli/prune"
)

type pruneOptions struct {
	connection          *connection
	labels, yes, dryRun bool
}

func newPruneCommand() *cobra.Command {
	var options pruneOptions
	cmd := &cobra.Command{
		Use:   "prune",
		Short: "Release finalizers, and remove labels, after uninstalling",
		Long: `Release the controller's finalizer from every rule in the cluster, so that no deletion waits for it.
With --labels, also remove the labels that it wrote, except those that a pin holds.

It refuses while a controller leads. It shows its plan and asks before it changes anything.`,
		Example: `  # See what would be removed
  agent-classifier prune --labels --dry-run

  # Release the finalizers, from a script
  agent-classifier prune --yes`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return options.run(cmd) },
	}
	options.connection = addConnection(cmd)
	flags := cmd.Flags()
	flags.Lookup("namespace").Hidden, flags.Lookup("all-namespaces").Hidden = true, true
	flags.BoolVar(&options.labels, "labels", false, "Also remove the labels that the controller wrote, pins excepted")
	flags.BoolVarP(&options.yes, "yes", "y", false, "Do not ask")
	flags.BoolVar(&options.dryRun, "dry-run", false, "Show the plan and change nothing")
	return cmd
}

func (o *pruneOptions) run(cmd *cobra.Command) error {
	if cmd.Flags().Changed("namespace") {
		return errors.New("prune covers the whole cluster, and takes no --namespace")
	}
	config, err := o.connection.config()
	if err != nil {
		return err
	}
	plan, err := prune.Survey(cmd.Context(), config, o.labels)
	if err != nil {
		return err
	}
	if err := plan.Show(cmd.OutOrStdout()); err != nil || plan.Empty() || o.dryRun {
		return err
	}
	if !o.yes && !confirm(cmd, "Go ahead on "+config.Host+"?") {
		return errors.New("nothing was changed: answer yes, or pass --yes")
	}
	if err := plan.Apply(cmd.Context()); err != nil {
		return err
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), "\nPruned.")
	return err
}

// confirm takes the end of the input, or an interrupt, for a no.
func confirm(cmd *cobra.Command, question string) bool {
	cmd.PrintErrf("\n%s [y/N] ", question)
	answers := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(cmd.InOrStdin()).ReadString('\n')
		answers <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case answer := <-answers:
		return answer == "y" || answer == "yes"
	case <-cmd.Context().Done():
		return false
	}
}
