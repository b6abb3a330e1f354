package apiclient

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/metal3"
)

// pageSize keeps each request far from the minute after which an API server gives up on it.
const pageSize = 1000

// ErrNotInstalled says that a kind has no CRD. A mere 404 does not show that: an API server that is starting gives one too.
var ErrNotInstalled = errors.New("its CRD is not installed")

// trusted skips a costly check on JSON that an API server has just encoded.
var trusted = jsontext.AllowDuplicateNames(true)

// Each visits the objects in a namespace, or with "" in all, and gives the version of the list. The read is consistent
// unless the options say otherwise, and whole unless they have a limit. client-go would hold a response, some 15 KB for
// each Agent, and scan it several times; this trims each object as it arrives.
func (k Kind[T]) Each(ctx context.Context, c *Client, namespace string, options metav1.ListOptions, visit func(T)) (string, error) {
	whole := options.Limit == 0
	if whole {
		options.Limit = pageSize
	}
	for {
		page, err := k.page(ctx, c, namespace, options, visit)
		if apierrors.IsNotFound(err) && (k.Resource.Group == v1beta1.Group || k.Resource.Group == metal3.GroupVersion.Group) {
			err = k.explainNotFound(ctx, c, err)
		}
		if err != nil || page.Continue == "" || !whole {
			return page.ResourceVersion, err
		}
		options.Continue, options.ResourceVersion = page.Continue, ""
	}
}

func (k Kind[T]) explainNotFound(ctx context.Context, c *Client, notFound error) error {
	installed := false
	_, err := AgentDefinition.Named(k.Resource.GroupResource().String()).Each(ctx, c, "", metav1.ListOptions{},
		func(*apiextensionsv1.CustomResourceDefinition) { installed = true })
	switch {
	case err != nil:
		return fmt.Errorf("%w, and there is no telling whether its CRD is installed: %s", notFound, err.Error())
	case installed:
		return fmt.Errorf("%w, though its CRD is installed", notFound)
	default:
		return ErrNotInstalled
	}
}

func (k Kind[T]) page(ctx context.Context, c *Client, namespace string, options metav1.ListOptions, visit func(T)) (metav1.ListMeta, error) {
	body, err := k.stream(ctx, c, namespace, options)
	if err != nil {
		return metav1.ListMeta{}, err
	}
	defer func() { _ = body.Close() }()
	var page struct {
		Metadata metav1.ListMeta `json:"metadata"`
		Items    []visited       `json:"items"`
	}
	err = json.UnmarshalRead(body, &page, trusted, json.WithUnmarshalers(json.UnmarshalFromFunc(func(d *jsontext.Decoder, _ *visited) error {
		object := k.New()
		if err := json.UnmarshalDecode(d, object, json.WithUnmarshalers(nil)); err != nil {
			return err
		}
		k.Trim(object)
		visit(object)
		return nil
	})))
	return page.Metadata, err
}

// visited stands for an item of a list, which is not kept.
type visited struct{}

// Watch watches all namespaces. Its events hold what keep makes of each object.
func (k Kind[T]) Watch(ctx context.Context, c *Client, options metav1.ListOptions, keep func(watch.EventType, T) runtime.Object) (watch.Interface, error) {
	options.Watch = true
	body, err := k.stream(ctx, c, metav1.NamespaceAll, options)
	if err != nil {
		return nil, err
	}
	reporter := apierrors.NewClientErrorReporter(http.StatusInternalServerError, http.MethodGet, "ClientWatchDecoding")
	return watch.NewStreamWatcher(&events[T]{kind: k, body: body, decoder: jsontext.NewDecoder(body, trusted), keep: keep}, reporter), nil
}

func (k Kind[T]) stream(ctx context.Context, c *Client, namespace string, options metav1.ListOptions) (io.ReadCloser, error) {
	if k.Only != "" {
		options.FieldSelector = fields.OneTermEqualSelector("metadata.name", k.Only).String()
	}
	root := path.Join("/apis", k.Resource.Group, k.Resource.Version)
	if k.Resource.Group == "" {
		root = path.Join("/api", k.Resource.Version)
	}
	return c.raw.Get().AbsPath(root).NamespaceIfScoped(namespace, namespace != "").Resource(k.Resource.Resource).
		SpecificallyVersionedParams(&options, metav1.ParameterCodec, metav1.SchemeGroupVersion).
		SetHeader("Accept", runtime.ContentTypeJSON).
		Stream(ctx)
}

// events is a watch.Decoder.
type events[T client.Object] struct {
	kind    Kind[T]
	body    io.Closer
	decoder *jsontext.Decoder
	keep    func(watch.EventType, T) runtime.Object
	// room is that of the last object, for the next.
	room jsontext.Value
}

func (e *events[T]) Decode() (watch.EventType, runtime.Object, error) {
	var event struct {
		Type   watch.EventType `json:"type"`
		Object jsontext.Value  `json:"object"`
	}
	event.Object = e.room[:0]
	if json.UnmarshalDecode(e.decoder, &event) != nil {
		// However the stream broke, the events before this one were whole, so the watch can resume.
		return "", nil, io.EOF
	}
	if e.room = event.Object; event.Type == watch.Error {
		status := &metav1.Status{}
		return event.Type, status, json.Unmarshal(event.Object, status)
	}
	object := e.kind.New()
	if err := json.Unmarshal(event.Object, object, trusted); err != nil {
		return "", nil, err
	}
	e.kind.Trim(object)
	return event.Type, e.keep(event.Type, object), nil
}

func (e *events[T]) Close() { _ = e.body.Close() }
