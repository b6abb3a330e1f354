package apiclient

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
)

// Agents lists and watches every Agent, trimmed. The list may be stale, which is safe: writes name the version
// that they were decided on.
func (c *Client) Agents() *cache.ListWatch {
	return &cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
			return c.ListAgents(ctx, metav1.NamespaceAll, options)
		},
		WatchFuncWithContext: c.watchAgents,
	}
}

// Rules lists and watches every AgentClassification.
func (c *Client) Rules() *cache.ListWatch {
	return c.listWatch(&v1beta1.AgentClassificationList{}, nil)
}

// ClusterRules lists and watches every ClusterAgentClassification.
func (c *Client) ClusterRules() *cache.ListWatch {
	return c.listWatch(&v1beta1.ClusterAgentClassificationList{}, nil)
}

// Namespaces lists and watches every Namespace.
func (c *Client) Namespaces() *cache.ListWatch {
	return c.listWatch(&corev1.NamespaceList{}, nil)
}

// AgentDefinition lists and watches the Agent CRD alone.
func (c *Client) AgentDefinition() *cache.ListWatch {
	return c.listWatch(&apiextensionsv1.CustomResourceDefinitionList{}, fields.OneTermEqualSelector("metadata.name", AgentCRD))
}

func (c *Client) listWatch(empty client.ObjectList, selector fields.Selector) *cache.ListWatch {
	newList := func() client.ObjectList { return empty.DeepCopyObject().(client.ObjectList) } //nolint:forcetypeassert // A copy has its original's type.
	return &cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
			// A stale list could lack a rule, whose labels would then be removed.
			options.ResourceVersion = ""
			list := newList()
			return list, c.List(ctx, list, &client.ListOptions{
				Raw: &options, FieldSelector: selector, Limit: options.Limit, Continue: options.Continue,
			})
		},
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			return c.Watch(ctx, newList(), &client.ListOptions{Raw: &options, FieldSelector: selector})
		},
	}
}
