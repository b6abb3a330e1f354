package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/agent-classifier/agent-classifier/internal/synthetic"
	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

// measurePurge deletes all the rules of one namespace at once, and then edits a rule in another.
func (b *bench) measurePurge(ctx context.Context) error {
	const clusterRules, doomedRules, agents = 50, 1000, 20
	v := &visit{bench: b}
	bystander, err := v.addBystander(ctx)
	if err != nil {
		return err
	}
	if _, err := v.addRules(ctx, "", "idle", clusterRules, func(int) string { return "false" }); err != nil {
		return err
	}
	doomed, err := v.addRules(ctx, "purged", "doomed", doomedRules, func(int) string { return "true" })
	if err != nil {
		return err
	}
	hosts, err := v.addAgents(ctx, agents, "purged")
	if err != nil {
		return err
	}
	if err := errors.Join(v.awaitKey(ctx, "doomed-0", true, hosts...), v.awaitIdle(ctx), b.hub.ResetWrites()); err != nil {
		return err
	}

	if err := v.delete(ctx, doomed); err != nil {
		return err
	}
	edit, err := v.timeEdit(ctx, bystander)
	if err != nil {
		return err
	}
	row("Until an edit elsewhere is in force", edit, fmt.Sprintf("after deleting %d rules", doomedRules))
	if err := v.awaitGone(ctx, doomed); err != nil {
		return err
	}
	writes, err := b.hub.Writes()
	if err != nil {
		return err
	}
	writes = slices.DeleteFunc(writes.To("agents"), func(w testhub.Write) bool { return w.Namespace != "purged" })
	row("Writes to their Agents", len(writes), fmt.Sprintf("%.2f per Agent", float64(len(writes))/agents))
	return v.leave(ctx)
}

// measureSlowRules gives work to namespaces whose rules are slow but legal, and times what is done elsewhere meanwhile.
func (b *bench) measureSlowRules(ctx context.Context) error {
	const slowRules = 60
	namespaces := []string{"slow-0", "slow-1", "slow-2", "slow-3"}
	v := &visit{bench: b}
	bystander, err := v.addBystander(ctx)
	if err != nil {
		return err
	}
	for n, namespace := range namespaces {
		if _, err := v.addRules(ctx, namespace, "slow", slowRules, func(i int) string { return testhub.SlowQuery(n*slowRules + i) }); err != nil {
			return err
		}
	}
	for _, m := range []struct {
		what    string
		measure func() (time.Duration, error)
	}{
		{"Until a new Agent elsewhere is labelled", func() (time.Duration, error) { return v.timeArrival(ctx) }},
		{"Until an edit elsewhere is in force", func() (time.Duration, error) { return v.timeEdit(ctx, bystander) }},
	} {
		if err := v.awaitIdle(ctx); err != nil {
			return err
		}
		hosts, err := v.addAgents(ctx, 2, namespaces...)
		if err != nil {
			return err
		}
		took, err := m.measure()
		if err != nil {
			return err
		}
		row(m.what, took, fmt.Sprintf("beside %d namespaces of %d slow rules", len(namespaces), slowRules))
		if err := v.awaitKey(ctx, "slow-0", true, hosts...); err != nil {
			return err
		}
	}
	return v.leave(ctx)
}

// bystanderRule stands for the tenants who have done nothing unusual.
var bystanderRule = synthetic.Rule{Name: "bystander", Key: "bystander", Value: "yes", Query: "true"}

const bystanderNamespace = "bystander"

// addBystander returns an Agent that bystanderRule has labelled.
func (v *visit) addBystander(ctx context.Context) (client.Object, error) {
	if err := v.hub.CreateNamespace(ctx, bystanderNamespace); err != nil {
		return nil, err
	}
	if err := v.create(ctx, bystanderRule.Object(bystanderNamespace)); err != nil {
		return nil, err
	}
	agents, err := v.addAgents(ctx, 1, bystanderNamespace)
	if err != nil {
		return nil, err
	}
	return agents[0], v.awaitKey(ctx, bystanderRule.Key, true, agents...)
}

func (v *visit) timeArrival(ctx context.Context) (time.Duration, error) {
	agents, err := v.addAgents(ctx, 1, bystanderNamespace)
	if err != nil {
		return 0, err
	}
	return timed(func() error { return v.awaitKey(ctx, bystanderRule.Key, true, agents...) })
}

// timeEdit makes bystanderRule match nothing, and times that from when it is stored until the Agent has lost the label.
func (v *visit) timeEdit(ctx context.Context, agent client.Object) (time.Duration, error) {
	patch := client.RawPatch(client.Merge.Type(), []byte(`{"spec":{"query":"false"}}`))
	if err := v.hub.Client.Patch(ctx, bystanderRule.Object(bystanderNamespace), patch); err != nil {
		return 0, err
	}
	return timed(func() error { return v.awaitKey(ctx, bystanderRule.Key, false, agent) })
}
