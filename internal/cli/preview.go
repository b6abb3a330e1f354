package cli

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"github.com/agent-classifier/agent-classifier/internal/cli/preview"
	"github.com/agent-classifier/agent-classifier/internal/cli/screen"
	"github.com/agent-classifier/agent-classifier/internal/printable"
)

type previewFlags struct {
	prune      bool
	maxChanged uint
}

func newPreviewCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "preview -f PATH...",
		Short: "Show what applying rules would change",
		Long: `Show the labels that Agents would gain, lose and change if the rules were
applied. Nothing is written.

Live rules take part, and a file's rule replaces the live one of its name.
Without -n or -A, all namespaces that the rules reach are in view.`,
		Example: `  # See what a new rule would do
  agent-classifier preview -f size-large.yaml -n lab

  # Describe a GitOps sync in a pull request, and fail if it is too large
  agent-classifier preview -f rules/ -A --prune --max-changed 50 -o markdown

  # Work on a must-gather, with no cluster
  agent-classifier preview -f rules/ --agents must-gather/`,
	}
	var flags previewFlags
	addWork(cmd, flags.run, string(screen.Markdown)).requireFilenames(cmd)
	cmd.Flags().BoolVar(&flags.prune, "prune", false, "Also delete live rules that the files lack")
	cmd.Flags().UintVar(&flags.maxChanged, "max-changed", 0, "Fail on a hold, or if over `N` Agents would change")
	flags.maxChanged = math.MaxUint // Set afterwards, so that the help shows no default.
	return cmd
}

func (p *previewFlags) run(ctx context.Context, j *job, _ []string) (screen.Result, error) {
	manifests, err := j.soundManifests()
	if err != nil {
		return nil, err
	}
	if !p.prune && manifests.Empty() {
		return nil, fmt.Errorf("no rule in %s", strings.Join(manifests.Ruleless, ", "))
	}
	f, err := j.forecast(ctx, manifests, p.prune)
	if err != nil {
		return nil, err
	}
	result := preview.Of(f)
	if changed := result.Summary.ChangedAgents; uint(changed) > p.maxChanged { //nolint:gosec // A count is not negative.
		return result, fmt.Errorf("%s would change, and --max-changed allows %d", printable.Count(changed, "Agent"), p.maxChanged)
	}
	if held := f.Held(); len(held) > 0 && p.maxChanged != math.MaxUint {
		return result, fmt.Errorf("%s would be held, which --max-changed does not allow", held[0].Title())
	}
	return result, nil
}
