package main

import (
	"context"
	"fmt"
	"sync"

	conditionsv1 "github.com/openshift/custom-resource-status/conditions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

// observer compares the hub with what is expected of it. It shares the processors with the API server, so it watches
// only the metadata of Agents, never polls, and does a constant amount of work for each event.
type observer struct {
	mu      sync.Mutex
	agents  comparison[string] // classification labels
	rules   comparison[ruleState]
	ready   comparison[string] // the query for which a rule is Ready
	changed chan struct{}
}

type ruleState struct {
	Query           string
	Matched, Errors int
}

func observe(ctx context.Context, hub *testhub.Hub, t target, clusterRules bool) (*observer, error) {
	o := &observer{
		agents: newComparison[string](), rules: newComparison[ruleState](), ready: newComparison[string](),
		changed: make(chan struct{}, 1),
	}
	informers, err := cache.New(hub.Config, cache.Options{Scheme: hub.Client.Scheme(), DefaultTransform: slim})
	if err != nil {
		return nil, err
	}
	var rule client.Object = &v1beta1.AgentClassification{}
	if clusterRules {
		rule = &v1beta1.ClusterAgentClassification{}
	}
	for _, kind := range []client.Object{testhub.Metadata(t.GroupVersionKind, client.ObjectKey{}), rule} {
		informer, err := informers.GetInformer(ctx, kind)
		if err != nil {
			return nil, err
		}
		if _, err := informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{
			AddFunc: o.see, UpdateFunc: func(_, object any) { o.see(object) }, DeleteFunc: o.forget,
		}); err != nil {
			return nil, err
		}
	}
	go informers.Start(ctx) //nolint:errcheck // fails only if started twice
	informers.WaitForCacheSync(ctx)
	return o, ctx.Err()
}

func slim(object any) (any, error) {
	if o, ok := object.(client.Object); ok {
		o.SetAnnotations(nil)
		o.SetManagedFields(nil)
	}
	return object, nil
}

func (o *observer) see(object any) {
	o.update(func(o *observer) {
		switch object := object.(type) {
		case *metav1.PartialObjectMetadata:
			o.agents.see(client.ObjectKeyFromObject(object), labels.Set(testhub.Classification(object)).String())
		case *v1beta1.AgentClassification:
			o.seeRule(object, object.Spec.Query)
		case *v1beta1.ClusterAgentClassification:
			o.seeRule(object, object.Spec.Query)
		}
	})
}

func (o *observer) seeRule(rule v1beta1.Classification, query string) {
	key, status := client.ObjectKey{Namespace: rule.GetNamespace(), Name: rule.GetName()}, rule.GetStatus()
	o.rules.see(key, ruleState{query, status.MatchedCount, status.ErrorCount})
	if !isReady(rule) {
		query = ""
	}
	o.ready.see(key, query)
}

func isReady(rule v1beta1.Classification) bool {
	status := rule.GetStatus()
	return conditionsv1.IsStatusConditionTrue(status.Conditions, v1beta1.ReadyCondition) && status.ObservedGeneration == rule.GetGeneration()
}

// forget need not ask for the object's kind, because no Agent here has the name of a rule.
func (o *observer) forget(object any) {
	name, _ := toolscache.DeletionHandlingObjectToName(object) // fails only for what has no metadata
	o.update(func(o *observer) {
		o.agents.see(name.AsNamespacedName(), "")
		o.rules.see(name.AsNamespacedName(), ruleState{})
		o.ready.see(name.AsNamespacedName(), "")
	})
}

func (o *observer) update(change func(*observer)) {
	o.mu.Lock()
	defer o.mu.Unlock()
	change(o)
	select {
	case o.changed <- struct{}{}:
	default:
	}
}

func read[T any](o *observer, get func(*observer) T) T {
	o.mu.Lock()
	defer o.mu.Unlock()
	return get(o)
}

func (o *observer) allRight() bool { return len(o.agents.wrong)+len(o.rules.wrong) == 0 }

func (o *observer) allReady() bool { return o.allRight() && len(o.ready.wrong) == 0 }

func (o *observer) faults() string {
	return fmt.Sprintf("Agents: %s; rules: %s", o.agents, o.rules)
}

// A comparison knows for which objects what was seen differs from what is expected. The zero value means "absent".
type comparison[V comparable] struct {
	want, have map[client.ObjectKey]V
	wrong      sets.Set[client.ObjectKey]
}

func newComparison[V comparable]() comparison[V] {
	return comparison[V]{map[client.ObjectKey]V{}, map[client.ObjectKey]V{}, sets.New[client.ObjectKey]()}
}

func (c comparison[V]) expect(key client.ObjectKey, value V) { c.set(c.want, key, value) }

func (c comparison[V]) see(key client.ObjectKey, value V) { c.set(c.have, key, value) }

func (c comparison[V]) set(side map[client.ObjectKey]V, key client.ObjectKey, value V) {
	side[key] = value
	if c.want[key] == c.have[key] {
		c.wrong.Delete(key)
	} else {
		c.wrong.Insert(key)
	}
}

func (c comparison[V]) String() string {
	for key := range c.wrong {
		return fmt.Sprintf("%d wrong, such as %s with %+v, not %+v", len(c.wrong), key, c.have[key], c.want[key])
	}
	return "all right"
}
