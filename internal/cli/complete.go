package cli

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/agent-classifier/agent-classifier/internal/cli/files"
	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
)

// completionTimeout keeps a shell from hanging on a hub that cannot be reached.
const completionTimeout = 10 * time.Second

func completeFlag(cmd *cobra.Command, flag string, complete cobra.CompletionFunc) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, complete))
}

// complete offers names from the hub, or from the dump, and from the files of -f.
func (s *source) complete(parts fleet.Parts, names func(*fleet.Picture) []string) cobra.CompletionFunc {
	return func(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		if slices.Contains(slices.Concat(s.filenames, s.dumps), files.Stdin) {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		ctx, cancel := context.WithTimeout(cmd.Context(), completionTimeout)
		defer cancel()
		var offers []string
		if manifests, err := s.manifests(s.offline()); err == nil {
			offers = names(manifests.Picture)
		}
		if live, err := s.picture(ctx, parts); err == nil {
			offers = append(offers, names(live)...)
		}
		offers = slices.DeleteFunc(offers, func(name string) bool { return !strings.HasPrefix(name, typed) || !plain(name) })
		slices.Sort(offers)
		return slices.Compact(offers), cobra.ShellCompDirectiveNoFileComp
	}
}

// plain reports whether a name means nothing to a shell or a terminal. A host chooses its own name.
func plain(name string) bool {
	return name != "" && name[0] != '-' && strings.Trim(strings.ToLower(name), "abcdefghijklmnopqrstuvwxyz0123456789-_.") == ""
}

func agentNames(p *fleet.Picture) (names []string) {
	for _, host := range p.Hosts {
		names = append(names, host.Names()...)
	}
	return names
}

func ruleNames(p *fleet.Picture) (names []string) {
	for id := range p.Rules {
		names = append(names, id.Name)
	}
	return names
}

func poolNames(p *fleet.Picture) (names []string) {
	for _, pool := range p.Pools() {
		names = append(names, pool.Name)
	}
	return names
}
