package manager

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	eventsv1 "k8s.io/api/events/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/agent-classifier/agent-classifier/config"
	"github.com/agent-classifier/agent-classifier/internal/apiclient"
	"github.com/agent-classifier/agent-classifier/internal/metal3"
)

const (
	// patience is twice what an API server is away for in an ordinary upgrade.
	patience     = 2 * time.Minute
	checkTimeout = 20 * time.Second
)

// optionalGroups hold what labels do not depend on, the lint's schema and Events, and what only some rules do, which then say so.
var optionalGroups = []string{apiextensionsv1.GroupName, eventsv1.GroupName, metal3.GroupVersion.Group}

// preflight names the cause and the cure of what would otherwise be a watch that fails for ever. It believes only an
// API server that is ready, since one that is starting knows neither the roles nor the CRDs.
func preflight(ctx context.Context, connection *rest.Config, options Options) error {
	client, err := apiclient.NewClient(connection)
	if err != nil {
		return err
	}
	var verdict, unusable error
	err = wait.PollUntilContextTimeout(ctx, time.Second, patience, true, func(ctx context.Context) (bool, error) {
		ctx, cancel := context.WithTimeout(ctx, checkTimeout)
		defer cancel()
		err := client.Readiness(ctx)
		if err == nil {
			verdict, err = check(ctx, client, options)
		}
		if err != nil && unusable == nil {
			unusable = fmt.Errorf("cannot use the API server at %s: %w; check the address and the credentials in the kubeconfig", connection.Host, err)
			ctrl.Log.Error(unusable, "Waiting for the API server", "atMost", patience.String())
		}
		return err == nil, nil
	})
	if err != nil {
		return unusable
	}
	return verdict
}

// check gives what is missing, or why that cannot be told.
func check(ctx context.Context, client *apiclient.Client, options Options) (verdict, _ error) {
	roles, err := neededRoles(options)
	if err != nil {
		return err, nil
	}
	for _, role := range roles {
		needed := slices.DeleteFunc(role.Rules, func(rule rbacv1.PolicyRule) bool { return slices.Contains(optionalGroups, rule.APIGroups[0]) })
		denied, err := client.Denied(ctx, role.Namespace, needed)
		if err != nil || len(denied) > 0 {
			return forbidden(role, denied), err
		}
	}
	missing, err := client.MissingCRDs(ctx)
	if len(missing) > 0 {
		return fmt.Errorf("a CRD is not installed: %s; install assisted-service, or on a cluster without it run "+
			"`agent-classifier manifests --crds standalone | kubectl apply --server-side -f -` (for BareMetalHosts alone: --crds metal3)", strings.Join(missing, ", ")), nil
	}
	return nil, err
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
