package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/cli/pools"
	"github.com/agent-classifier/agent-classifier/internal/cli/screen"
)

func newPoolsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "pools [NAME]",
		Short: "Say whether each pool can get its hosts",
		Long: `Show how many hosts each pool wants, has and could claim, and how many it is
short. With a NAME or a namespace/name, say where its candidates drop out.
A pool is a NodePool, or on Metal3 a MachineDeployment or KubeadmControlPlane.

It goes by the labels that hosts have now, or with -f by those that they would
have. All namespaces are in view, unless -n names one of hosts.`,
		Example: `  # See which pools are short
  agent-classifier pools

  # Ask why one is stuck
  agent-classifier pools gpu-workers

  # Ask whether a new pool could be filled
  agent-classifier pools -f nodepool.yaml`,
		Args: withUsage(cobra.MaximumNArgs(1)),
	}
	s := addWork(cmd, runPools)
	s.addFilenames(cmd)
	cmd.ValidArgsFunction = s.complete(fleet.Pools, poolNames)
	return cmd
}

func runPools(ctx context.Context, j *job, args []string) (screen.Result, error) {
	// The context's namespace is more likely to be that of the NodePools than of their Agents.
	j.mentioned = append(j.mentioned, "")
	manifests, err := j.soundManifests()
	if err != nil {
		return nil, err
	}
	f, err := j.forecast(ctx, manifests, false)
	if err != nil {
		return nil, err
	}
	supply, err := pools.Answer(f, strings.Join(args, ""))
	if err != nil {
		return nil, err
	}
	return supply, nil
}
