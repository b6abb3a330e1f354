package testhub

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	authorizationv1 "k8s.io/api/authorization/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

// ControllerUser is the user as whom Launch runs a command.
const ControllerUser = "controller"

// AddUser returns the path of a kubeconfig for a user who has no permissions yet.
func (h *Hub) AddUser(name string) (string, error) {
	user, err := h.env.AddUser(envtest.User{Name: name}, nil)
	if err != nil {
		return "", err
	}
	kubeconfig, err := user.KubeConfig()
	if err != nil {
		return "", err
	}
	path := filepath.Join(h.Dir, name+".kubeconfig")
	return path, os.WriteFile(path, kubeconfig, 0o600)
}

// Grant gives a user permissions in one namespace, or with none in the whole cluster, and waits until they hold.
func (h *Hub) Grant(ctx context.Context, user, namespace string, rules ...rbacv1.PolicyRule) error {
	meta := metav1.ObjectMeta{GenerateName: user + "-"}
	role := &rbacv1.ClusterRole{ObjectMeta: meta, Rules: rules}
	if err := h.Client.Create(ctx, role); err != nil {
		return err
	}
	ref := rbacv1.RoleRef{Kind: "ClusterRole", Name: role.Name}
	subjects := []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: user}}
	var binding client.Object = &rbacv1.ClusterRoleBinding{ObjectMeta: meta, RoleRef: ref, Subjects: subjects}
	if meta.Namespace = namespace; namespace != "" {
		binding = &rbacv1.RoleBinding{ObjectMeta: meta, RoleRef: ref, Subjects: subjects}
	}
	if err := h.Client.Create(ctx, binding); err != nil {
		return err
	}
	return h.awaitPermission(ctx, user, namespace, rules[0])
}

// awaitPermission waits for the authorizer, which reads roles from a cache.
func (h *Hub) awaitPermission(ctx context.Context, user, namespace string, rule rbacv1.PolicyRule) error {
	action := &authorizationv1.ResourceAttributes{
		Namespace: namespace, Group: rule.APIGroups[0], Resource: rule.Resources[0], Verb: rule.Verbs[0],
	}
	if len(rule.ResourceNames) > 0 {
		action.Name = rule.ResourceNames[0]
	}
	return wait.PollUntilContextTimeout(ctx, 10*time.Millisecond, patience, true, func(ctx context.Context) (bool, error) {
		review := &authorizationv1.SubjectAccessReview{
			Spec: authorizationv1.SubjectAccessReviewSpec{User: user, ResourceAttributes: action},
		}
		err := h.Client.Create(ctx, review)
		return review.Status.Allowed, err
	})
}

// grantControllerRoles gives ControllerUser the shipped roles. Those that are namespaced hold in `default`, which is where a
// controller outside a pod keeps its lease.
func (h *Hub) grantControllerRoles(ctx context.Context) error {
	file, err := os.Open(Path("config/rbac/role.yaml"))
	if err != nil {
		return err
	}
	defer file.Close()
	for documents := yaml.NewYAMLToJSONDecoder(file); ; {
		var role rbacv1.Role
		if err := documents.Decode(&role); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("reading %s: %w", file.Name(), err)
		}
		namespace := metav1.NamespaceAll
		if role.Kind == "Role" {
			namespace = metav1.NamespaceDefault
		}
		if err := h.Grant(ctx, ControllerUser, namespace, role.Rules...); err != nil {
			return fmt.Errorf("granting %s: %w", role.Name, err)
		}
	}
}
