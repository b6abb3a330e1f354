package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/cli/files"
	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
)

// source is the flags that say where a hub's picture comes from, and what is to be applied to it.
type source struct {
	*connection

	dumps, filenames []string
	selector, target string
	// bareMetal says that the files, or the command, ask for BareMetalHosts.
	bareMetal bool
	// mentioned are the namespaces that the arguments and files name, with "" for a cluster-wide rule.
	mentioned []string
}

func addSource(cmd *cobra.Command) *source {
	s := &source{connection: addConnection(cmd)}
	addPaths(cmd, &s.dumps, "agents", "", "Read the hub from this `PATH`, not from a cluster")
	cmd.Flags().StringVarP(&s.selector, "selector", "l", "", "Look only at hosts with these labels")
	cmd.Flags().StringVar(&s.target, "target", "", "Look only at this `KIND`: Agent or BareMetalHost")
	completeFlag(cmd, "target", cobra.FixedCompletions([]string{v1beta1.AgentKind, v1beta1.BareMetalHostKind}, cobra.ShellCompDirectiveNoFileComp))
	return s
}

func (s *source) addFilenames(cmd *cobra.Command) {
	addPaths(cmd, &s.filenames, "filename", "f", "Rules to apply: a `PATH` to a file or folder, or -")
}

func (s *source) offline() bool { return len(s.dumps) > 0 }

// defaultNamespace is for objects that have none. Offline, the kubeconfig is not read.
func (s *source) defaultNamespace(offline bool) (string, error) {
	if offline {
		return cmp.Or(*s.flags.Namespace, metav1.NamespaceDefault), nil
	}
	return s.namespace()
}

// mention takes note of the namespace of each Agent that is named as namespace/name.
func (s *source) mention(agents ...string) {
	for _, agent := range agents {
		if namespace, _, ok := strings.Cut(agent, "/"); ok && namespace != "" {
			s.mentioned = append(s.mentioned, namespace)
		}
	}
}

func (s *source) manifests(offline bool) (*fleet.Manifests, error) {
	paths := slices.Concat(s.filenames, s.dumps)
	if i := slices.Index(paths, files.Stdin); i >= 0 && slices.Contains(paths[i+1:], files.Stdin) {
		return nil, errors.New("standard input can be read only once: give - for one path")
	}
	namespace, err := s.defaultNamespace(offline)
	if err != nil {
		return nil, err
	}
	manifests := fleet.FromManifests(s.filenames, namespace)
	s.bareMetal = s.bareMetal || manifests.TargetsBareMetal()
	for _, rule := range manifests.Written {
		s.mentioned = append(s.mentioned, rule.Namespace)
	}
	return manifests, nil
}

// view is what -A or -n says. With neither it is a whole dump, or of a cluster what was mentioned, or the context's namespace.
func (s *source) view(namespace string) (fleet.View, error) {
	selector, err := labels.Parse(s.selector)
	if err != nil {
		return fleet.View{}, fmt.Errorf("--selector: %w", err)
	}
	if _, err := classify.TargetNamed(s.target); err != nil {
		return fleet.View{}, fmt.Errorf("--target: %w", err)
	}
	view := fleet.View{Selector: selector, Target: s.target, BareMetal: s.bareMetal}
	switch {
	case s.allNamespaces:
	case *s.flags.Namespace != "" || !s.offline() && len(s.mentioned) == 0:
		view.Namespaces = []string{namespace}
	case !s.offline() && !slices.Contains(s.mentioned, ""):
		view.Namespaces = slices.Compact(slices.Sorted(slices.Values(s.mentioned)))
	}
	return view, nil
}

func (s *source) picture(ctx context.Context, parts fleet.Parts) (*fleet.Picture, error) {
	namespace, err := s.defaultNamespace(s.offline())
	if err != nil {
		return nil, err
	}
	view, err := s.view(namespace)
	if err != nil {
		return nil, err
	}
	if s.offline() {
		return fleet.FromDump(s.dumps, namespace, view, parts)
	}
	config, err := s.config()
	if errors.Is(err, errNoKubeconfig) {
		return nil, fmt.Errorf("%w, or work without a cluster with --agents PATH", err)
	} else if err != nil {
		return nil, err
	}
	return fleet.FromCluster(ctx, config, view, parts)
}

// requireFilenames adds -f to a command that needs it. Its arguments are further paths, as from -f *.yaml.
func (s *source) requireFilenames(cmd *cobra.Command) {
	s.addFilenames(cmd)
	cobra.CheckErr(cmd.MarkFlagRequired("filename"))
	cmd.PreRun = func(_ *cobra.Command, paths []string) { s.filenames = append(s.filenames, paths...) }
}
