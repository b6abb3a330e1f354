package main

import (
	"context"
	"errors"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/synthetic"
	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

// A target is a kind of host, with the rules for it and their right answers.
type target struct {
	schema.GroupVersionKind

	resource, recipes string
	crds              testhub.CRDSource
	rules             func(n int) []synthetic.Rule
	recipeLabels      func(synthetic.Host) map[string]string
}

var (
	agents = target{
		v1beta1.GroupVersion.WithKind("Agent"), "agents", "config/samples",
		testhub.OurCRDs, synthetic.Rules, synthetic.Host.RecipeLabels,
	}
	bareMetalHosts = target{
		testhub.Metal3.WithKind("BareMetalHost"), "baremetalhosts", "config/samples-metal3",
		testhub.OurCRDsWithMetal3, synthetic.Metal3Rules, synthetic.Host.Metal3RecipeLabels,
	}
)

func (t *target) set(kind string) error {
	for _, known := range []target{agents, bareMetalHosts} {
		if known.Kind == kind {
			*t = known
			return nil
		}
	}
	return errors.New("use Agent or BareMetalHost")
}

func (c config) onMetal3() bool { return c.target.Kind == bareMetalHosts.Kind }

// clusterWide reports whether the rules are ClusterAgentClassifications, as those for BareMetalHosts have to be.
func (c config) clusterWide() bool { return c.shape == cluster || c.onMetal3() }

// create puts a member on the hub.
func (b *bench) create(ctx context.Context, m member) error {
	if !b.onMetal3() {
		return b.hub.Load(ctx, m.Agent(m.namespace))
	}
	if err := b.hub.Load(ctx, m.BareMetalHost(m.namespace)); err != nil {
		return err
	}
	return b.hub.Inspect(ctx, m.HardwareData(m.namespace))
}
