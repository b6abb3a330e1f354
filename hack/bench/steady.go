package main

import (
	"context"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

// measureStatusUpdates changes Agents as assisted-service does all day long: their status, but not their inventory.
func (b *bench) measureStatusUpdates(ctx context.Context) error {
	const updates = 200
	spent, err := b.costOf(ctx, func() error {
		for i := range updates {
			patch := client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"status":{"debugInfo":{"stateInfo":"Update %d"}}}`, i))
			if err := b.hub.Client.Status().Patch(ctx, testhub.AgentMetadata(b.fleet[i%len(b.fleet)].key()), patch); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	row("CPU for an update that keeps the inventory", spent.cpu/updates, "")
	row(fmt.Sprintf("Writes that %d of them cause", updates), len(spent.writes), "")
	return nil
}

// measureRestart starts the controller on a labelled fleet that gained one Agent while it was down.
func (b *bench) measureRestart(ctx context.Context) error {
	if err := b.stopController(); err != nil {
		return err
	}
	newcomer := b.newMember()
	if err := b.add(ctx, newcomer); err != nil {
		return err
	}
	countsToChange := read(b.observer, func(o *observer) int { return len(o.rules.wrong) })
	took, spent, err := b.timeStart(ctx, func() error { return b.awaitLabels(ctx, newcomer) })
	if err != nil {
		return err
	}
	row("Until a new "+b.target.Kind+" is labelled", took, "")
	row("Writes to other "+b.target.Kind+"s", spent.agentWrites()-len(spent.writes.Named(newcomer.Name)), "")
	row("Other writes", spent.otherWrites(), fmt.Sprintf("the new one changes %d counts", countsToChange))
	row("CPU until idle", spent.cpu, "")
	b.controller.printPeak()
	return nil
}

// timeStart starts the controller and times a wait. The cost is until it is idle.
func (b *bench) timeStart(ctx context.Context, await func() error) (took time.Duration, _ cost, _ error) {
	spent, err := b.costOf(ctx, func() (err error) {
		took, err = timed(func() error {
			if err := b.startController(ctx); err != nil {
				return err
			}
			return await()
		})
		return err
	})
	return took, spent, err
}
