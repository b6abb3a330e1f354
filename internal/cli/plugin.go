package cli

import (
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
)

// The names under which kubectl looks for a plugin, and for the program that completes its arguments.
const (
	pluginFile    = "kubectl-classify"
	completerFile = "kubectl_complete-classify"

	pluginName = "kubectl classify"
)

// setArgs gives the root command its arguments, and adapts it to the name under which the binary was started.
func setArgs(root *cobra.Command, program string, args []string) {
	switch strings.TrimSuffix(filepath.Base(program), ".exe") {
	case completerFile:
		args = append([]string{cobra.ShellCompRequestCmd}, args...)
	case pluginFile:
		root.Annotations = map[string]string{cobra.CommandDisplayNameAnnotation: pluginName}
		for _, cmd := range root.Commands() {
			cmd.Example = strings.ReplaceAll(cmd.Example, " "+root.Name()+" ", " "+pluginName+" ")
		}
	}
	root.SetArgs(args)
}
