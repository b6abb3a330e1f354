package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/agent-classifier/agent-classifier/internal/synthetic"
	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

func (b *bench) rightLabels(h synthetic.Host) string {
	return labels.Set(synthetic.Labels(b.rules, h)).String()
}

// ruleNamespaces are those that hold a copy of the rules; the empty one stands for the cluster.
func (b *bench) ruleNamespaces() []string {
	if b.clusterWide() {
		return []string{""}
	}
	return b.namespaces
}

// manifest returns every copy of some rules, for kubectl.
func (b *bench) manifest(rules []synthetic.Rule) string {
	var objects []*unstructured.Unstructured
	for _, namespace := range b.ruleNamespaces() {
		for _, r := range rules {
			objects = append(objects, r.Object(namespace))
		}
	}
	return testhub.Manifest(objects...)
}

// expectRules tells the observer what the hub must come to show under these rules, or under none.
func (b *bench) expectRules(rules []synthetic.Rule) {
	b.observer.update(func(o *observer) {
		for _, namespace := range b.ruleNamespaces() {
			for _, r := range b.rules {
				o.rules.expect(client.ObjectKey{Namespace: namespace, Name: r.Name}, ruleState{})
			}
			for _, r := range rules {
				key := client.ObjectKey{Namespace: namespace, Name: r.Name}
				o.rules.expect(key, ruleState{Query: r.Query})
				o.ready.expect(key, r.Query)
			}
		}
	})
	b.rules = rules
	for _, m := range b.fleet {
		b.expect(m, +1)
	}
}

// expect adds a member to what the hub must come to show, or with a delta of -1 takes it away.
func (b *bench) expect(m member, delta int) {
	right, ruleNamespace := "", m.namespace
	if delta > 0 {
		right = b.rightLabels(m.Host)
	}
	if b.clusterWide() {
		ruleNamespace = ""
	}
	b.observer.update(func(o *observer) {
		o.agents.expect(m.key(), right)
		for _, r := range b.rules {
			if key := (client.ObjectKey{Namespace: ruleNamespace, Name: r.Name}); r.Matches(m.Host) {
				state := o.rules.want[key]
				state.Matched += delta
				o.rules.expect(key, state)
			}
		}
	})
}

// await returns once a condition holds of what the observer has seen. Conditions must be cheap: each event tests them.
func (b *bench) await(ctx context.Context, holds func(*observer) bool) error {
	deadline := time.After(b.patience())
	for !read(b.observer, holds) {
		select {
		case <-b.observer.changed:
		case <-ctx.Done():
			return ctx.Err()
		case <-b.controller.Done():
			return errors.New("the controller ended:\n" + b.controller.logTail())
		case <-deadline:
			return fmt.Errorf("gave up after %s: %s\n%s", b.patience(), read(b.observer, (*observer).faults), b.controller.logTail())
		}
	}
	return nil
}

// awaitLabels waits until one Agent's labels are right.
func (b *bench) awaitLabels(ctx context.Context, m member) error {
	return b.await(ctx, func(o *observer) bool { return !o.agents.wrong.Has(m.key()) })
}

// settle waits until labels and counts are right and the controller is idle.
func (b *bench) settle(ctx context.Context) error {
	if err := b.await(ctx, (*observer).allRight); err != nil {
		return err
	}
	if err := b.controller.awaitIdle(ctx, b.patience()); err != nil {
		return err
	}
	return b.await(ctx, (*observer).allRight)
}
