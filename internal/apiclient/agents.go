package apiclient

import (
	"context"
	"fmt"
	"io"
	"net/http"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
)

// trusted skips a costly check on JSON that an API server has just encoded.
var trusted = jsontext.AllowDuplicateNames(true)

// ListAgents lists trimmed Agents in a namespace, or with "" in all. client-go would hold the whole response, some
// 15 KB for each Agent, and scan it several times; this trims each Agent as it arrives.
func (c *Client) ListAgents(ctx context.Context, namespace string, options metav1.ListOptions) (*v1beta1.AgentList, error) {
	body, err := c.streamAgents(ctx, namespace, options)
	if err != nil {
		return nil, err
	}
	defer func() { _ = body.Close() }()

	var page struct {
		Metadata metav1.ListMeta `json:"metadata"`
		Items    []TrimmedAgent  `json:"items"`
	}
	if err := json.UnmarshalRead(body, &page, trusted); err != nil {
		return nil, fmt.Errorf("reading the list of Agents: %w", err)
	}
	list := &v1beta1.AgentList{ListMeta: page.Metadata, Items: make([]v1beta1.Agent, len(page.Items))}
	for i, item := range page.Items {
		list.Items[i] = v1beta1.Agent(item)
	}
	return list, nil
}

func (c *Client) watchAgents(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
	options.Watch = true
	body, err := c.streamAgents(ctx, metav1.NamespaceAll, options)
	if err != nil {
		return nil, err
	}
	reporter := apierrors.NewClientErrorReporter(http.StatusInternalServerError, http.MethodGet, "ClientWatchDecoding")
	return watch.NewStreamWatcher(&agentEvents{body: body, decoder: jsontext.NewDecoder(body, trusted)}, reporter), nil
}

func (c *Client) streamAgents(ctx context.Context, namespace string, options metav1.ListOptions) (io.ReadCloser, error) {
	return c.agents.Get().
		Namespace(namespace).Resource(v1beta1.AgentResource).
		SpecificallyVersionedParams(&options, metav1.ParameterCodec, metav1.SchemeGroupVersion).
		SetHeader("Accept", runtime.ContentTypeJSON).
		Stream(ctx)
}

// agentEvents is a watch.Decoder of trimmed Agents.
type agentEvents struct {
	body    io.Closer
	decoder *jsontext.Decoder
}

func (e *agentEvents) Decode() (watch.EventType, runtime.Object, error) {
	var event struct {
		Type   watch.EventType `json:"type"`
		Object jsontext.Value  `json:"object"`
	}
	if err := json.UnmarshalDecode(e.decoder, &event); err != nil {
		return "", nil, err
	}
	if event.Type == watch.Error {
		status := &metav1.Status{}
		return event.Type, status, json.Unmarshal(event.Object, status)
	}
	agent := &v1beta1.Agent{}
	return event.Type, agent, json.Unmarshal(event.Object, (*TrimmedAgent)(agent), trusted)
}

func (e *agentEvents) Close() { _ = e.body.Close() }
