package cli

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/agent-classifier/agent-classifier/internal/cli/check"
	"github.com/agent-classifier/agent-classifier/internal/cli/eval"
	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/cli/screen"
)

func newEvalCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "eval QUERY [HOST...]",
		Short: "Run a query on hosts, and group them by its result",
		Long: `Run a jq query on hosts' inventories, and group the hosts by its result.
Numbers are listed in order, and anything else with the commonest first.
With -o wide, each host is listed with its result too.

For one host, print the result in full. A HOST is a name, a namespace/name
or a host name.

A result can have 100,000 values and 8 MiB. More than 16 hosts share 128 MiB,
with at least 64 KiB each. It gives up once five hosts exceed the budget.`,
		Example: `  # See which machines the hub has
  agent-classifier eval '$host.system.model' -A

  # See how much memory each host has
  agent-classifier eval '$host.memory.gib' -A -o wide

  # Try a rule's query on a dump
  agent-classifier eval '.cpu.count >= 32' --agents agents.json

  # Print exactly what a query sees
  agent-classifier eval '$host' worker-7 -n lab
  agent-classifier eval . worker-7 -n lab`,
		Args: withUsage(cobra.MinimumNArgs(1)),
	}
	s := addWork(cmd, runEval)
	cmd.ValidArgsFunction = func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(args) == 0 {
			return cobra.NoFileCompletions(cmd, args, typed)
		}
		return s.complete(fleet.Agents, agentNames)(cmd, args, typed)
	}
	return cmd
}

func runEval(ctx context.Context, j *job, args []string) (screen.Result, error) {
	text, names := args[0], args[1:]
	if strings.TrimSpace(text) == "" {
		return nil, errors.New("the query is empty: put it in single quotes, or the shell takes $host for a variable of its own")
	}
	if err := eval.Compile(ctx, j.pool, text); err != nil {
		return nil, err
	}
	j.mention(names...)
	live, err := j.look(ctx, fleet.Agents)
	if err != nil {
		return nil, err
	}
	if len(live.Hosts) > 0 {
		check.NoteUnknownFields(live, live.Hosts[0].Target, "the query", text)
	}
	hosts, err := choose(live, names)
	if err != nil {
		return nil, err
	}
	evaluation, err := eval.Run(ctx, j.pool, text, hosts, j.progress.Stage("Evaluating", len(hosts)))
	if err != nil {
		return nil, err
	}
	if len(names) == 1 {
		one := (*eval.OnOneAgent)(evaluation)
		return one, one.Err()
	}
	return evaluation, nil
}

// choose gives the named hosts, or with no names all.
func choose(live *fleet.Picture, names []string) ([]*fleet.Host, error) {
	if len(names) == 0 {
		return live.Hosts, nil
	}
	var hosts []*fleet.Host
	for _, name := range names {
		host, err := live.Find(name)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(hosts, host) {
			hosts = append(hosts, host)
		}
	}
	return hosts, nil
}
