package fleet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/apiclient"
	"github.com/agent-classifier/agent-classifier/internal/classify"
)

// Parts says what to read from a cluster, so that a command needs no permission that it has no use for.
type Parts uint8

// The parts of a picture. Namespaces come with Rules.
const (
	Agents Parts = 1 << iota
	Rules
	Pools
	Schema
)

var errNoAgentCRD = errors.New("the cluster has no Agent CRD, nor Metal3's: is it the hub? Choose another with --context")

// FromCluster reads a live hub. What the user may not read is left out with a note, but for Agents and their own rules.
func FromCluster(ctx context.Context, config *rest.Config, view View, parts Parts) (*Picture, error) {
	config = rest.CopyConfig(config)
	config.QPS = -1
	c := cluster{Picture: New(view), namespaces: view.Namespaces}
	if c.namespaces == nil {
		c.namespaces = []string{metav1.NamespaceAll}
	}
	var err error
	if c.typed, err = apiclient.NewClient(config); err != nil {
		return nil, err
	}
	if c.plain, err = dynamic.NewForConfig(config); err != nil {
		return nil, err
	}
	if c.discovery, err = discovery.NewDiscoveryClientForConfig(config); err != nil {
		return nil, err
	}
	c.groups = sync.OnceValues(c.discovery.ServerGroups)
	// The Agents take longest, and all else is read beside them.
	c.awaitAgents = func() error { return nil }
	if parts&Agents != 0 && view.allows(classify.Agents) {
		c.awaitAgents = sync.OnceValue(func() error { return c.readAgents(ctx) })
		go func() { _ = c.awaitAgents() }()
	}
	for _, step := range []struct {
		part Parts
		read func(context.Context) error
	}{{Rules, c.readRules}, {Rules, c.readNamespaces}, {Schema, c.readSchema}, {Pools, c.readPools}} {
		if parts&step.part != 0 && err == nil {
			err = c.reading(step.part, func() error { return step.read(ctx) })
		}
	}
	if parts&Agents != 0 {
		err = cmp.Or(c.finishHosts(ctx, parts), err)
	}
	if err != nil {
		return nil, err
	}
	return c.Picture, nil
}

// finishHosts waits for the Agents, and adds the BareMetalHosts if those are wanted. A cluster has to have one of the kinds.
func (c cluster) finishHosts(ctx context.Context, parts Parts) error {
	defer c.arrangeHosts()
	agents := c.awaitAgents()
	noAgentCRD := errors.Is(agents, apiclient.ErrNotInstalled)
	if agents != nil && !noAgentCRD {
		return agents
	}
	bareMetal := apiclient.ErrNotInstalled
	if c.wantsBareMetal(parts) {
		bareMetal = c.readBareMetal(ctx)
	}
	switch absent := errors.Is(bareMetal, apiclient.ErrNotInstalled); {
	case absent && noAgentCRD:
		return errNoAgentCRD
	case absent:
		return nil
	case apierrors.IsForbidden(bareMetal) && !noAgentCRD && c.View.Target == "":
		c.Notef("BareMetalHosts are left out: %v", bareMetal)
		return nil
	default:
		return bareMetal
	}
}

type cluster struct {
	*Picture

	typed      *apiclient.Client
	plain      *dynamic.DynamicClient
	discovery  *discovery.DiscoveryClient
	groups     func() (*metav1.APIGroupList, error)
	namespaces []string
	// awaitAgents has to come before any use of the hosts.
	awaitAgents func() error
}

func (c cluster) readAgents(ctx context.Context) error {
	return readHosts(ctx, c, apiclient.Agents, c.View.Selector.String(), func(agent *v1beta1.Agent) { c.Hosts = append(c.Hosts, hostOf(agent)) })
}

// readHosts gives apiclient.ErrNotInstalled for a kind that the cluster lacks.
func readHosts[T client.Object](ctx context.Context, c cluster, kind apiclient.Kind[T], selector string, visit func(T)) error {
	// Its cache, which can be a moment behind, costs an API server a seventh of what a read from etcd does.
	cached := metav1.ListOptions{LabelSelector: selector, ResourceVersion: "0"}
	for _, namespace := range c.namespaces {
		_, err := kind.Each(ctx, c.typed, namespace, cached, visit)
		switch forbidden := apierrors.IsForbidden(err); {
		case apierrors.IsNotFound(err) || forbidden && !c.serves(kind.Resource.GroupVersion(), kind.Resource.Resource):
			return apiclient.ErrNotInstalled
		case forbidden && namespace == metav1.NamespaceAll:
			return fmt.Errorf("%w; choose a namespace with -n", err)
		case err != nil:
			return fmt.Errorf("listing %s: %w", kind.Resource.Resource, err)
		}
	}
	return nil
}

func (c cluster) readRules(ctx context.Context) error {
	if err := c.list(ctx, v1beta1.GroupVersion.WithResource(v1beta1.AgentClassificationResource), c.namespaces...); err != nil {
		if !apierrors.IsForbidden(err) || c.View.allows(classify.Agents) && c.serves(v1beta1.GroupVersion, v1beta1.AgentClassificationResource) {
			return err
		}
	}
	err := c.list(ctx, v1beta1.GroupVersion.WithResource(v1beta1.ClusterAgentClassificationResource), metav1.NamespaceAll)
	if !apierrors.IsForbidden(err) {
		return err
	}
	if c.RulesMissing = c.serves(v1beta1.GroupVersion, v1beta1.ClusterAgentClassificationResource); c.RulesMissing {
		c.Notef("you may not list %ss, so they are left out: a key that one of them sets can turn out otherwise",
			v1beta1.ClusterAgentClassificationKind)
	}
	return nil
}

// readNamespaces leaves out what is forbidden. CheckNamespaces says so where that matters.
func (c cluster) readNamespaces(ctx context.Context) error {
	namespaces := corev1.SchemeGroupVersion.WithResource("namespaces")
	if c.View.Namespaces == nil {
		return unlessForbidden(c.list(ctx, namespaces, metav1.NamespaceAll))
	}
	var errs []error
	for _, name := range c.View.Namespaces {
		errs = append(errs, c.get(ctx, namespaces, name))
	}
	return errors.Join(errs...)
}

func (c cluster) readSchema(ctx context.Context) error {
	definitions := apiclient.AgentDefinition.Resource
	return errors.Join(c.get(ctx, definitions, apiclient.AgentCRD), c.get(ctx, definitions, apiclient.RuleCRD))
}

// list adds the objects of a resource to the picture. One that the cluster lacks has none.
func (c cluster) list(ctx context.Context, resource schema.GroupVersionResource, namespaces ...string) error {
	for _, namespace := range namespaces {
		list, err := c.plain.Resource(resource).Namespace(namespace).List(ctx, metav1.ListOptions{})
		if apierrors.IsNotFound(err) {
			return nil
		} else if err != nil {
			return fmt.Errorf("listing %s: %w", resource.Resource, err)
		}
		for i := range list.Items {
			if err := c.addStored("", &list.Items[i], ""); err != nil {
				return err
			}
		}
	}
	return nil
}

// get adds a cluster-wide object to the picture, if it exists and may be read.
func (c cluster) get(ctx context.Context, resource schema.GroupVersionResource, name string) error {
	object, err := c.plain.Resource(resource).Get(ctx, name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil
	} else if err != nil {
		return unlessForbidden(err)
	}
	return c.addStored("", object, "")
}

// serves is false only if the cluster surely lacks a resource. An API server forbids a list before it looks for the CRD.
func (c cluster) serves(version schema.GroupVersion, resource string) bool {
	served, err := discovery.IsResourceEnabled(c.discovery, version.WithResource(resource))
	return served || err != nil
}

func unlessForbidden(err error) error {
	if apierrors.IsForbidden(err) {
		return nil
	}
	return err
}
