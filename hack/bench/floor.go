package main

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

// barePatcher writes one label and reads nothing. It does so as the controller's user, so that it pays for the same
// authorization, flow control and audit.
type barePatcher struct {
	client rest.Interface
	target target
}

func newBarePatcher(hub *testhub.Hub, t target) (barePatcher, error) {
	config, err := clientcmd.BuildConfigFromFlags("", hub.ControllerKubeconfig)
	if err != nil {
		return barePatcher{}, err
	}
	config.QPS = -1
	config.NextProtos = []string{"http/1.1"} // a connection for each request in flight
	raw, err := discovery.NewDiscoveryClientForConfig(config)
	return barePatcher{raw.RESTClient(), t}, err
}

// patch sets the label to a JSON value, which is null to remove it.
func (p barePatcher) patch(ctx context.Context, m member, value string) error {
	return p.client.Patch(types.MergePatchType).
		AbsPath("apis", p.target.Group, p.target.Version).Namespace(m.namespace).Resource(p.target.resource).Name(m.Name).
		Body(fmt.Appendf(nil, `{"metadata":{"labels":{"bench":%s}}}`, value)).Do(ctx).Error()
}

// measureFloor times the least that any controller must make the API server do. The controller is not running yet.
func (b *bench) measureFloor(ctx context.Context) (err error) {
	patchAll := func(value string) func() error {
		return func() error {
			return testhub.Parallel(ctx, len(b.fleet), func(ctx context.Context, i int) error { return b.bare.patch(ctx, b.fleet[i], value) })
		}
	}
	if b.floor, err = timed(patchAll(`"floor"`)); err != nil {
		return err
	}
	row("One bare label patch per "+b.target.Kind, b.floor, fmt.Sprintf("over %d connections", testhub.Connections))
	undo, err := timed(patchAll("null"))
	if err != nil {
		return err
	}
	row("Taking that label off again", undo, ratio(undo, b.floor, "floor"))
	return nil
}
