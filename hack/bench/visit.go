package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/agent-classifier/agent-classifier/internal/synthetic"
	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

// A visit is the Agents and rules that one scenario adds beside the fleet. The oracle expects none of them, so the hub
// cannot settle until the visit has left.
type visit struct {
	*bench
	agents, rules []client.Object
}

// addRules creates the rules prefix-0 and up, each with its name as its key. With no namespace they are cluster-wide.
func (v *visit) addRules(ctx context.Context, namespace, prefix string, count int, query func(i int) string) ([]client.Object, error) {
	if namespace != "" {
		if err := v.hub.CreateNamespace(ctx, namespace); err != nil {
			return nil, err
		}
	}
	rules := make([]client.Object, count)
	for i := range rules {
		name := fmt.Sprint(prefix, "-", i)
		rules[i] = synthetic.Rule{Name: name, Key: name, Value: "yes", Query: query(i)}.Object(namespace)
	}
	return rules, v.create(ctx, rules...)
}

func (v *visit) create(ctx context.Context, rules ...client.Object) error {
	v.rules = append(v.rules, rules...)
	return testhub.Parallel(ctx, len(rules), func(ctx context.Context, i int) error { return v.hub.Client.Create(ctx, rules[i]) })
}

// addAgents creates some Agents in each namespace.
func (v *visit) addAgents(ctx context.Context, each int, namespaces ...string) ([]client.Object, error) {
	first := len(v.agents)
	for _, namespace := range namespaces {
		for range each {
			agent := synthetic.NewHost(v.seed, len(v.agents)).Agent(namespace)
			if err := v.hub.Load(ctx, agent); err != nil {
				return nil, err
			}
			v.agents = append(v.agents, agent)
		}
	}
	return slices.Clone(v.agents[first:]), nil
}

// awaitKey waits until each Agent has a label of that key, or lacks one.
func (v *visit) awaitKey(ctx context.Context, key string, present bool, agents ...client.Object) error {
	return v.await(ctx, func(o *observer) bool {
		return !slices.ContainsFunc(agents, func(agent client.Object) bool {
			return strings.Contains(","+o.agents.have[client.ObjectKeyFromObject(agent)], ","+key+"=") != present
		})
	})
}

func (v *visit) awaitIdle(ctx context.Context) error {
	return v.controller.awaitIdle(ctx, v.patience())
}

func (v *visit) delete(ctx context.Context, objects []client.Object) error {
	return testhub.Parallel(ctx, len(objects), func(ctx context.Context, i int) error {
		return client.IgnoreNotFound(v.hub.Client.Delete(ctx, objects[i]))
	})
}

// awaitGone polls, because the observer watches only one kind of rule.
func (v *visit) awaitGone(ctx context.Context, rules []client.Object) error {
	for _, rule := range rules {
		err := wait.PollUntilContextTimeout(ctx, 100*time.Millisecond, v.patience(), true, func(ctx context.Context) (bool, error) {
			err := v.hub.Client.Get(ctx, client.ObjectKeyFromObject(rule), rule)
			return apierrors.IsNotFound(err), client.IgnoreNotFound(err)
		})
		if err != nil {
			return fmt.Errorf("waiting for rule %s to go: %w", rule.GetName(), err)
		}
	}
	return nil
}

// leave removes all but the Namespaces, whose deletion nothing here would finish.
func (v *visit) leave(ctx context.Context) error {
	if err := v.delete(ctx, slices.Concat(v.agents, v.rules)); err != nil {
		return err
	}
	if err := v.awaitGone(ctx, v.rules); err != nil {
		return err
	}
	return v.settle(ctx)
}
