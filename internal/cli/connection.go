package cli

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

var errNoKubeconfig = errors.New("no kubeconfig names a cluster: set KUBECONFIG or pass --kubeconfig")

// connection is kubectl's flags for reaching a cluster and choosing a namespace.
type connection struct {
	flags         *genericclioptions.ConfigFlags
	allNamespaces bool
}

// addConnection gives a command all of kubectl's connection flags, and -A. Its help lists only the common ones.
func addConnection(cmd *cobra.Command) *connection {
	c := &connection{flags: genericclioptions.NewConfigFlags(true)}
	c.flags.CacheDir, c.flags.DisableCompression = nil, nil
	kubectl := pflag.NewFlagSet("kubectl", pflag.ContinueOnError)
	c.flags.AddFlags(kubectl)
	kubectl.VisitAll(func(flag *pflag.Flag) {
		flag.Hidden = !slices.Contains([]string{"kubeconfig", "context", "namespace"}, flag.Name)
	})
	cmd.Flags().AddFlagSet(kubectl)
	cmd.Flags().BoolVarP(&c.allNamespaces, "all-namespaces", "A", false, "Look at every namespace")
	return c
}

// config is what the flags and the kubeconfig say. With neither, it does not try localhost:8080 as kubectl does.
func (c *connection) config() (*rest.Config, error) {
	config, err := c.flags.ToRESTConfig()
	if err != nil {
		return nil, err
	}
	raw, err := c.flags.ToRawKubeConfigLoader().RawConfig()
	if err != nil {
		return nil, err
	}
	if config.Host == clientcmd.ClusterDefaults.Server && *c.flags.APIServer+*c.flags.Context+raw.CurrentContext == "" {
		return nil, errNoKubeconfig
	}
	return config, nil
}

// namespace is that of -n, or else of the kubeconfig's context. It takes no notice of -A.
func (c *connection) namespace() (string, error) {
	namespace, _, err := c.flags.ToRawKubeConfigLoader().Namespace()
	return namespace, err
}
