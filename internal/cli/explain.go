package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/agent-classifier/agent-classifier/internal/cli/explain"
	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/cli/screen"
)

type explainFlags struct{ nodePool string }

func newExplainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain HOST [RULE]",
		Short: "Say why a host has its labels, or lacks one",
		Long: `Say for each key which rule wins and why, and for each rule which parts of its
query hold and what they saw.

A HOST is a name, a namespace/name or a host name.`,
		Example: `  # Ask why a host is not large
  agent-classifier explain worker-7 size-large -n lab

  # Ask the same of a rule that is not yet applied
  agent-classifier explain worker-7 size-large -n lab -f size-large.yaml

  # Ask why a NodePool does not claim it
  agent-classifier explain worker-7 -n lab --nodepool gpu-workers`,
		Args: withUsage(cobra.RangeArgs(1, 2)),
	}
	var flags explainFlags
	s := addWork(cmd, flags.run)
	s.addFilenames(cmd)
	cmd.Flags().StringVar(&flags.nodePool, "nodepool", "", "Say what stops a claim by the pool `NAME`")
	completeFlag(cmd, "nodepool", s.complete(fleet.Pools, poolNames))
	cmd.ValidArgsFunction = func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		s.mention(args...)
		byPlace := []cobra.CompletionFunc{s.complete(fleet.Agents, agentNames), s.complete(fleet.Rules, ruleNames), cobra.NoFileCompletions}
		return byPlace[min(len(args), 2)](cmd, args, typed)
	}
	return cmd
}

func (e *explainFlags) run(ctx context.Context, j *job, args []string) (screen.Result, error) {
	question := explain.Question{NodePool: e.nodePool}
	if len(args) > 1 {
		question.Rule = args[1]
	}
	j.mention(args[0])
	manifests, err := j.soundManifests()
	if err != nil {
		return nil, err
	}
	// Whether a rule is too expensive depends on the other Agents, so all are evaluated.
	f, err := j.forecast(ctx, manifests, false)
	if err != nil {
		return nil, err
	}
	host, err := f.After.Find(args[0])
	if err != nil {
		return nil, err
	}
	explanation, err := explain.Of(ctx, j.pool, f, host, question)
	if err != nil {
		return nil, err
	}
	return explanation, nil
}
