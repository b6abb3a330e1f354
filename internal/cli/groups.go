package cli

import "github.com/spf13/cobra"

func newGroupsCommand() *cobra.Command { return &cobra.Command{Use: "groups", Hidden: true} }
