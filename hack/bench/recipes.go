package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
)

// measureRecipes rolls out the recipes on a controller of its own, and leaves the hub with no rule and no controller.
// A baseline gets the recipes of its own tree, which the oracle does not know: it is done when they are Ready.
func (b *bench) measureRecipes(ctx context.Context) error {
	if err := b.startIdle(ctx); err != nil {
		return err
	}
	b.expectRecipes()
	var took rollout
	spent, err := b.measure(func() (err error) {
		took, err = timeRollout(b.kubectlRecipes(ctx, "apply"), func() error { return b.awaitRecipes(ctx) })
		if err != nil {
			return err
		}
		if err := b.controller.awaitIdle(ctx, b.patience()); err != nil {
			return err
		}
		return b.awaitRecipes(ctx)
	})
	if err != nil {
		return err
	}
	b.printRollout(took, spent)

	b.expectRules(nil)
	if err := b.kubectlRecipes(ctx, "delete")(); err != nil {
		return err
	}
	if err := b.settle(ctx); err != nil {
		return err
	}
	return b.stopController()
}

// kubectlRecipes puts the one recipe that has a namespace in the first.
func (b *bench) kubectlRecipes(ctx context.Context, verb string) func() error {
	return b.kubectl(ctx, "", verb, "-n", b.namespaces[0], "-k", filepath.Join(filepath.Dir(b.binary), "..", b.target.recipes))
}

func (b *bench) expectRecipes() {
	b.observer.update(func(o *observer) {
		for _, m := range b.fleet {
			right := labels.Set(b.target.recipeLabels(m.Host))
			if m.namespace != b.namespaces[0] {
				delete(right, "role")
			}
			o.agents.expect(m.key(), right.String())
		}
	})
}

// awaitRecipes polls the rules, because the observer watches only one kind.
func (b *bench) awaitRecipes(ctx context.Context) error {
	if !b.isBaseline {
		if err := b.await(ctx, func(o *observer) bool { return len(o.agents.wrong) == 0 }); err != nil {
			return err
		}
	}
	if err := wait.PollUntilContextTimeout(ctx, 200*time.Millisecond, b.patience(), true, b.everyRuleReady); err != nil {
		return fmt.Errorf("waiting for every recipe to be Ready: %w\n%s", err, b.controller.logTail())
	}
	return nil
}

func (b *bench) everyRuleReady(ctx context.Context) (bool, error) {
	var clusterWide v1beta1.ClusterAgentClassificationList
	if err := b.hub.Client.List(ctx, &clusterWide); err != nil {
		return false, err
	}
	var namespaced v1beta1.AgentClassificationList
	if err := b.hub.Client.List(ctx, &namespaced); err != nil {
		return false, err
	}
	return !slices.ContainsFunc(clusterWide.Items, func(r v1beta1.ClusterAgentClassification) bool { return !isReady(&r) }) &&
		!slices.ContainsFunc(namespaced.Items, func(r v1beta1.AgentClassification) bool { return !isReady(&r) }), nil
}
