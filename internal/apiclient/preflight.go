package apiclient

import (
	"context"
	"errors"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	authorizationv1 "k8s.io/api/authorization/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
)

// Denied lists what the rules of a role allow in a namespace, or with "" everywhere, and the client's user may not do.
func (c *Client) Denied(ctx context.Context, namespace string, rules []rbacv1.PolicyRule) ([]string, error) {
	needs := accesses(namespace, rules)
	denied := make([]string, len(needs))
	group, ctx := errgroup.WithContext(ctx)
	for i, need := range needs {
		group.Go(func() error {
			review := &authorizationv1.SelfSubjectAccessReview{Spec: authorizationv1.SelfSubjectAccessReviewSpec{ResourceAttributes: &need}}
			err := c.Create(ctx, review)
			if !review.Status.Allowed {
				denied[i] = describe(need)
			}
			return err
		})
	}
	err := group.Wait()
	return slices.DeleteFunc(denied, func(access string) bool { return access == "" }), err
}

func accesses(namespace string, rules []rbacv1.PolicyRule) []authorizationv1.ResourceAttributes {
	var all []authorizationv1.ResourceAttributes
	for _, rule := range rules {
		names := rule.ResourceNames
		if len(names) == 0 {
			names = []string{""}
		}
		for _, group := range rule.APIGroups {
			for _, path := range rule.Resources {
				resource, subresource, _ := strings.Cut(path, "/")
				for _, verb := range rule.Verbs {
					for _, name := range names {
						all = append(all, authorizationv1.ResourceAttributes{
							Namespace: namespace, Verb: verb, Group: group, Resource: resource, Subresource: subresource, Name: name,
						})
					}
				}
			}
		}
	}
	return all
}

func describe(access authorizationv1.ResourceAttributes) string {
	resource := strings.TrimSuffix(access.Resource+"."+access.Group, ".")
	return access.Verb + " " + strings.TrimSuffix(resource+"/"+access.Subresource, "/")
}

// MissingCRDs names the CRDs that the controller cannot do without, and that are not installed. With that of cluster-wide
// rules there are none, since the hosts may be of either kind, and their CRDs may come later.
func (c *Client) MissingCRDs(ctx context.Context) ([]string, error) {
	var missing []string
	var faults []error
	note := func(resource schema.GroupVersionResource, err error) {
		if errors.Is(err, ErrNotInstalled) {
			missing = append(missing, resource.GroupResource().String())
		} else {
			faults = append(faults, err)
		}
	}
	if _, err := ClusterRules.Each(ctx, c, "", metav1.ListOptions{Limit: 1}, func(v1beta1.Classification) {}); !errors.Is(err, ErrNotInstalled) {
		return nil, err
	}
	// Any one namespace will do, and is far less for the server to go through than all.
	_, err := Rules.Each(ctx, c, metav1.NamespaceDefault, metav1.ListOptions{Limit: 1}, func(v1beta1.Classification) {})
	note(Rules.Resource, err)
	_, err = Agents.Each(ctx, c, metav1.NamespaceDefault, metav1.ListOptions{Limit: 1}, func(*v1beta1.Agent) {})
	note(Agents.Resource, err)
	return missing, errors.Join(faults...)
}

// Readiness fails while the API server is away, or is starting and so may deny what it will allow.
func (c *Client) Readiness(ctx context.Context) error {
	if err := c.raw.Get().AbsPath("/readyz").Do(ctx).Error(); !apierrors.IsForbidden(err) {
		return err
	}
	return nil
}

// OnHub reports whether assisted-service's CRD is known to serve AgentClassifications.
func (c *Client) OnHub(ctx context.Context) (onHub bool) {
	_, _ = AgentDefinition.Named(RuleCRD).Each(ctx, c, "", metav1.ListOptions{}, func(crd *apiextensionsv1.CustomResourceDefinition) {
		onHub = IsHubs(crd)
	})
	return onHub
}

// IsHubs tells assisted-service's AgentClassification CRD from ours, whose status has an observedGeneration.
func IsHubs(crd *apiextensionsv1.CustomResourceDefinition) bool {
	return !slices.ContainsFunc(crd.Spec.Versions, func(version apiextensionsv1.CustomResourceDefinitionVersion) bool {
		return version.Schema != nil && version.Schema.OpenAPIV3Schema != nil &&
			version.Schema.OpenAPIV3Schema.Properties["status"].Properties["observedGeneration"].Type != ""
	})
}
