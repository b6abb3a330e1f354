package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/agent-classifier/agent-classifier/internal/cli/check"
	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/cli/screen"
)

type checkFlags struct {
	strict, live bool
	crd          string
}

func newCheckCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check -f PATH...",
		Short: "Find the mistakes in rules, with no cluster",
		Long: `Give every refusal and warning that admission would give.

The rules are tried on a built-in inventory. With --agents, or with --live,
--kubeconfig or --context, they are tried on real hosts instead.
The exit code is 1 on an error, or with --strict on a warning.`,
		Example: `  # Check a folder in CI, and allow no warning
  agent-classifier check -f rules/ --strict

  # Check what kustomize builds against another hub's Agent schema
  kustomize build . | agent-classifier check -f - --crd agents-crd.yaml`,
	}
	var flags checkFlags
	addWork(cmd, flags.run).requireFilenames(cmd)
	cmd.Flags().BoolVar(&flags.strict, "strict", false, "Fail on a warning too")
	cmd.Flags().BoolVar(&flags.live, "live", false, "Try the rules on the current cluster's hosts")
	cmd.Flags().StringVar(&flags.crd, "crd", "", "Take the schema from the Agent CRD in `FILE`")
	refuseEmpty(cmd.Flags().Lookup("crd"))
	cmd.MarkFlagsMutuallyExclusive("live", "agents")
	return cmd
}

func (c *checkFlags) run(ctx context.Context, j *job, _ []string) (screen.Result, error) {
	hubless := !j.offline() && !c.live && *j.flags.KubeConfig+*j.flags.Context+*j.flags.APIServer == ""
	manifests, err := j.manifests(hubless || j.offline())
	if err != nil {
		return nil, err
	}
	live := fleet.New(fleet.View{Selector: labels.Everything()})
	if !hubless {
		if live, err = j.look(ctx, fleet.Agents|fleet.Rules|fleet.Schema); err != nil {
			return nil, err
		}
	}
	if err := c.readSchema(live); err != nil {
		return nil, err
	}
	f, err := j.evaluate(ctx, live, manifests, false)
	if err != nil {
		return nil, err
	}
	review, err := check.Run(ctx, j.pool, manifests, f, j.progress.Stage("Checking", len(manifests.Written)))
	if err != nil {
		return nil, err
	}
	return review, review.Err(c.strict)
}

func (c *checkFlags) readSchema(into *fleet.Picture) error {
	if c.crd == "" {
		return nil
	}
	read := fleet.FromManifests([]string{c.crd}, "")
	if len(read.Problems) > 0 {
		return fmt.Errorf("--crd: %w", read.Problems[0])
	}
	if into.Schema = read.Schema; into.Schema == nil {
		return fmt.Errorf("--crd: %s does not hold the Agent CRD: save it with `kubectl get crd agents.agent-install.openshift.io -o yaml`", c.crd)
	}
	return nil
}
