package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/agent-classifier/agent-classifier/internal/synthetic"
	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

// bench is a hub, what it holds, and the controller that works on it.
type bench struct {
	config
	hub        *testhub.Hub
	bare       barePatcher
	observer   *observer
	controller *controller
	random     *rand.Rand

	namespaces []string
	fleet      []member
	hostsMade  int
	rules      []synthetic.Rule

	registration *admissionv1.ValidatingWebhookConfiguration // our webhook's, kept here while it is off the hub

	floor, latency time.Duration // the bases of ratios; zero if not measured
}

// A member is a host with a place on the hub.
type member struct {
	synthetic.Host
	namespace string
}

func (m member) key() client.ObjectKey { return client.ObjectKey{Namespace: m.namespace, Name: m.Name} }

func newBench(c config) (*bench, error) {
	opts := testhub.Options{Webhook: c.ours(), CRDs: c.target.crds}
	if c.crds != "" {
		opts.CRDs = testhub.CRDsIn(c.crds)
	}
	hub, err := testhub.Start(opts)
	return &bench{config: c, hub: hub, random: rand.New(rand.NewPCG(c.seed, 0))}, err
}

func (b *bench) close() error {
	return errors.Join(b.stopController(), b.hub.Stop())
}

// patience bounds each wait. It leaves room for a controller that is a hundred times slower than the API server.
func (b *bench) patience() time.Duration {
	return 2*time.Minute + time.Duration(b.agents)*time.Second/2
}

// load fills the hub with Agents and starts to watch them.
func (b *bench) load(ctx context.Context) (err error) {
	b.namespaces = []string{"pool"}
	if b.shape != pool {
		b.namespaces = make([]string, b.agents)
		for i := range b.namespaces {
			b.namespaces[i] = fmt.Sprintf("site-%d", i)
		}
	}
	for range b.agents {
		b.fleet = append(b.fleet, b.newMember())
	}
	start := time.Now()
	createNamespace := func(ctx context.Context, i int) error { return b.hub.CreateNamespace(ctx, b.namespaces[i]) }
	if err := testhub.Parallel(ctx, len(b.namespaces), createNamespace); err != nil {
		return err
	}
	createAgent := func(ctx context.Context, i int) error { return b.create(ctx, b.fleet[i]) }
	if err := testhub.Parallel(ctx, len(b.fleet), createAgent); err != nil {
		return err
	}
	row("Create the "+b.target.Kind+"s and their status", time.Since(start), "")

	if b.bare, err = newBarePatcher(b.hub, b.target); err != nil {
		return err
	}
	if err := b.prepareForController(ctx); err != nil {
		return err
	}
	b.observer, err = observe(ctx, b.hub, b.target, b.clusterWide())
	return err
}

func (b *bench) prepareForController(ctx context.Context) error {
	// Another build may need other rights than the shipped role gives.
	if all := []string{"*"}; !b.ours() || b.baseline != "" {
		err := b.hub.Grant(ctx, testhub.ControllerUser, "", rbacv1.PolicyRule{APIGroups: all, Resources: all, Verbs: all})
		if err != nil || !b.ours() {
			return err
		}
	}
	return b.setAdmission(ctx, b.webhook)
}

// newMember makes a host that the hub has not seen yet.
func (b *bench) newMember() member {
	i := b.hostsMade
	b.hostsMade++
	return member{synthetic.NewHost(b.seed, i), b.namespaces[i%len(b.namespaces)]}
}

// add creates an Agent.
func (b *bench) add(ctx context.Context, m member) error {
	b.fleet = append(b.fleet, m)
	b.expect(m, +1)
	return b.create(ctx, m)
}

// remove deletes Agent i.
func (b *bench) remove(ctx context.Context, i int) error {
	m, last := b.fleet[i], len(b.fleet)-1
	b.fleet[i], b.fleet = b.fleet[last], b.fleet[:last]
	b.expect(m, -1)
	return b.hub.Client.Delete(ctx, testhub.AgentMetadata(m.key()))
}

// setInventory gives Agent i another inventory.
func (b *bench) setInventory(ctx context.Context, i int, inventory synthetic.Inventory) error {
	b.expect(b.fleet[i], -1)
	b.fleet[i].Inventory = inventory
	b.expect(b.fleet[i], +1)
	return b.hub.SetStatus(ctx, b.fleet[i].Agent(b.fleet[i].namespace))
}
