package manager

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/client-go/rest"

	"github.com/agent-classifier/agent-classifier/config"
	"github.com/agent-classifier/agent-classifier/internal/apiclient"
)

const preflightTimeout = 20 * time.Second

// preflight names the cause and the cure of what would otherwise be a watch that fails for ever.
func preflight(ctx context.Context, connection *rest.Config, options Options) error {
	ctx, cancel := context.WithTimeout(ctx, preflightTimeout)
	defer cancel()
	client, err := apiclient.NewClient(connection)
	if err != nil {
		return err
	}
	unusable := func(err error) error {
		return fmt.Errorf("cannot use the API server at %s: %w; check the address and the credentials in the kubeconfig", connection.Host, err)
	}

	roles, err := neededRoles(options)
	if err != nil {
		return err
	}
	for _, role := range roles {
		denied, err := client.Denied(ctx, role.Namespace, role.Rules)
		if err != nil {
			return unusable(err)
		}
		if len(denied) > 0 {
			return forbidden(role, denied)
		}
	}

	missing, err := client.MissingCRDs(ctx)
	if err != nil {
		return unusable(err)
	}
	if len(missing) > 0 {
		return fmt.Errorf("a CRD is not installed: %s; install assisted-service, or on a cluster without it run "+
			"`agent-classifier manifests --crds standalone | kubectl apply --server-side -f -`", strings.Join(missing, ", "))
	}
	return nil
}

func forbidden(role rbacv1.Role, denied []string) error {
	if role.Namespace != "" {
		return fmt.Errorf("forbidden to %s in namespace %s: bind this user there to the Role %s from config/rbac, "+
			"or use --leader-election-namespace or --leader-elect=false", strings.Join(denied, ", "), role.Namespace, role.Name)
	}
	return fmt.Errorf("forbidden to %s: bind this user to the ClusterRole %s from config/rbac", strings.Join(denied, ", "), role.Name)
}

// neededRoles reads the generated roles, so that the check cannot drift from them. A ClusterRole has no namespace.
func neededRoles(options Options) ([]rbacv1.Role, error) {
	manifest, err := config.Files.ReadFile("rbac/role.yaml")
	if err != nil {
		return nil, err
	}
	var roles []rbacv1.Role
	for decoder := yaml.NewYAMLToJSONDecoder(bytes.NewReader(manifest)); ; {
		var role rbacv1.Role
		switch err := decoder.Decode(&role); {
		case errors.Is(err, io.EOF):
			return roles, nil
		case err != nil:
			return nil, err
		case role.Kind == "ClusterRole":
			roles = append(roles, role)
		case role.Kind == "Role" && options.LeaderElect:
			role.Namespace = options.LeaderElectionNamespace
			roles = append(roles, role)
		}
	}
}
