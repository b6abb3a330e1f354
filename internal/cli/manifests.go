package cli

import (
	"github.com/spf13/cobra"

	"github.com/agent-classifier/agent-classifier/internal/cli/manifests"
)

func newManifestsCommand() *cobra.Command {
	var crds, image string
	cmd := &cobra.Command{
		Use:   "manifests",
		Short: "Print what installs the controller or its CRDs",
		Long: `Print the manifests of the controller, or with --crds those of a set of CRDs, or with --crds and --image both.

The set "hub" is for a cluster with assisted-service, and holds only ClusterAgentClassification.
The set "metal3" is the same, for a cluster with BareMetalHosts.
The set "standalone" adds AgentClassification and a stand-in for Agent.`,
		Example: `  # Install on a hub
  agent-classifier manifests --crds hub --image registry.example.com/agent-classifier:v0.1.0 | kubectl apply --server-side -f -

  # Prepare any other cluster for "agent-classifier run"
  agent-classifier manifests --crds standalone | kubectl apply --server-side -f -`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			text, err := manifests.Render(crds, image)
			if err == nil {
				_, err = cmd.OutOrStdout().Write(text)
			}
			return err
		},
	}
	cmd.Flags().StringVar(&crds, "crds", "", "Print this set of CRDs: hub, metal3 or standalone")
	cmd.Flags().StringVar(&image, "image", "", "Print the controller, with this image")
	return cmd
}
