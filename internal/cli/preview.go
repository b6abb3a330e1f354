package cli

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/cli/preview"
	"github.com/agent-classifier/agent-classifier/internal/cli/screen"
)

type previewFlags struct {
	prune      bool
	maxChanged uint
}

func newPreviewCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "preview -f PATH...",
		Short: "Show what applying rules would change",
		Long: `Show the labels that hosts would gain, lose and change if the rules were
applied. Nothing is written.

Live rules take part, and a file's rule replaces the live one of its name.
Without -n or -A, all namespaces that the files reach are in view.

With --max-changed it is a gate, which also fails on a rule that would be
refused or held, and on a pool that would go short.`,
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
	cmd.Flags().UintVar(&flags.maxChanged, "max-changed", 0, "Fail on an objection, or if over `N` hosts change")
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
	if err := j.widen(manifests); err != nil {
		return nil, err
	}
	f, err := j.forecast(ctx, manifests, p.prune)
	if err != nil {
		return nil, err
	}
	refusals, err := f.Refusals(ctx, j.pool)
	if err != nil {
		return nil, err
	}
	result := preview.Of(f, refusals)
	if p.maxChanged == math.MaxUint {
		return result, nil
	}
	return result, result.Judge(p.maxChanged)
}

// widen brings into view the Agents that the files' Namespaces and NodePools bear on. --prune keeps to the view of their rules.
func (s *source) widen(manifests *fleet.Manifests) error {
	namespace, err := s.defaultNamespace(s.offline())
	if err != nil {
		return err
	}
	if manifests.View, err = s.view(namespace); err != nil {
		return err
	}
	s.mentioned = slices.Concat(s.mentioned, manifests.View.Namespaces, slices.Collect(maps.Keys(manifests.Namespaces)))
	if !manifests.PoolSet.Empty() {
		s.mentioned = append(s.mentioned, metav1.NamespaceAll)
	}
	return nil
}
