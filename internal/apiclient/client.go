// Package apiclient talks to the API server. Its scheme is its own, so an operator that imports the controllers can
// register assisted-service's types for the same kinds. It decides nothing.
package apiclient

import (
	"fmt"
	"net/http"

	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/metal3"
)

var (
	agentKind     = v1beta1.GroupVersion.WithKind(v1beta1.AgentKind)
	namespaceKind = corev1.SchemeGroupVersion.WithKind("Namespace")
)

// Client reads and writes, with no cache, the kinds that the project uses.
type Client struct {
	client.Client

	config *rest.Config
	http   *http.Client
	raw    rest.Interface
}

// NewClient makes a client. It sends no request.
func NewClient(config *rest.Config) (*Client, error) {
	config = rest.CopyConfig(config)
	// Callers bound their own concurrency, and the API server's fairness does the rest.
	config.QPS, config.RateLimiter = -1, nil
	// Compressing a list of Agents takes the API server longer than sending it.
	config.DisableCompression = true
	// The API server warns of the finalizer's name, and on a hub of the pruned fields, at every write.
	config.WarningHandlerWithContext = log.NewKubeAPIWarningLogger(log.KubeAPIWarningLoggerOptions{Deduplicate: true})

	scheme := runtime.NewScheme()
	builder := runtime.NewSchemeBuilder(v1beta1.AddToScheme, metal3.AddToScheme, corev1.AddToScheme, eventsv1.AddToScheme,
		authorizationv1.AddToScheme, apiextensionsv1.AddToScheme)
	if err := builder.AddToScheme(scheme); err != nil {
		return nil, err
	}
	httpClient, err := rest.HTTPClientFor(config)
	if err != nil {
		return nil, fmt.Errorf("using the kubeconfig's credentials: %w", err)
	}
	typed, err := client.New(config, client.Options{Scheme: scheme, Mapper: mapper(), HTTPClient: httpClient})
	if err != nil {
		return nil, err
	}
	raw, err := apiutil.RESTClientForGVK(agentKind, true, false, config, serializer.NewCodecFactory(scheme), httpClient)
	if err != nil {
		return nil, err
	}
	return &Client{Client: typed, config: config, http: httpClient, raw: raw}, nil
}

// NewCache makes a controller-runtime cache on the client's connection and scheme.
func (c *Client) NewCache(options cache.Options) (cache.Cache, error) {
	options.Scheme, options.Mapper, options.HTTPClient = c.Scheme(), c.RESTMapper(), c.http
	return cache.New(c.config, options)
}

// mapper is fixed, because discovery lags: a CRD that it has yet to list would look like a hub without those rules.
// A kind whose CRD is missing gives NotFound.
func mapper() meta.RESTMapper {
	mapper := meta.NewDefaultRESTMapper(nil)
	for kind, scope := range map[schema.GroupVersionKind]meta.RESTScope{
		agentKind:     meta.RESTScopeNamespace,
		namespaceKind: meta.RESTScopeRoot,
		v1beta1.GroupVersion.WithKind(v1beta1.AgentClassificationKind):          meta.RESTScopeNamespace,
		v1beta1.GroupVersion.WithKind(v1beta1.ClusterAgentClassificationKind):   meta.RESTScopeRoot,
		metal3.GroupVersion.WithKind(v1beta1.BareMetalHostKind):                 meta.RESTScopeNamespace,
		metal3.GroupVersion.WithKind(metal3.HardwareDataKind):                   meta.RESTScopeNamespace,
		eventsv1.SchemeGroupVersion.WithKind("Event"):                           meta.RESTScopeNamespace,
		authorizationv1.SchemeGroupVersion.WithKind("SelfSubjectAccessReview"):  meta.RESTScopeRoot,
		apiextensionsv1.SchemeGroupVersion.WithKind("CustomResourceDefinition"): meta.RESTScopeRoot,
	} {
		mapper.Add(kind, scope)
	}
	return mapper
}
