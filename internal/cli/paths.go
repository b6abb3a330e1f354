package cli

import (
	"errors"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// addPaths adds a flag that can be repeated.
func addPaths(cmd *cobra.Command, paths *[]string, name, shorthand, usage string) {
	cmd.Flags().StringSliceVarP(paths, name, shorthand, nil, usage)
	refuseEmpty(cmd.Flags().Lookup(name))
}

// refuseEmpty keeps a script's unset variable from leaving a file out of a check, or from choosing the cluster.
func refuseEmpty(flag *pflag.Flag) {
	flag.Value, flag.DefValue = neverEmpty{flag.Value}, ""
}

type neverEmpty struct{ pflag.Value }

func (v neverEmpty) Set(path string) error {
	if path == "" {
		return errors.New("give a path")
	}
	return v.Value.Set(path)
}
