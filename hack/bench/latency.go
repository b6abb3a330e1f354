package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/agent-classifier/agent-classifier/internal/synthetic"
)

// probes is the number of samples for a median.
const probes = 11

// reinventory gives a random one of the first n Agents an inventory that calls for other labels, and returns it once the
// API server has stored that.
func (b *bench) reinventory(ctx context.Context, n int) (member, error) {
	for range 1000 {
		i, other := b.random.IntN(n), b.newMember()
		key, labels := b.fleet[i].key(), b.rightLabels(other.Host)
		// In a rollout, the labels must be neither those that the Agent has nor those that it was about to get.
		if read(b.observer, func(o *observer) bool { return labels != o.agents.have[key] && labels != o.agents.want[key] }) {
			err := b.setInventory(ctx, i, other.Inventory)
			return b.fleet[i], err
		}
	}
	return member{}, fmt.Errorf("with %d rules, every host gets the same labels: use more", len(b.rules))
}

// probe times a new inventory from when the API server has stored it until the watch shows the right labels.
func (b *bench) probe(ctx context.Context, n int) (time.Duration, error) {
	m, err := b.reinventory(ctx, n)
	if err != nil {
		return 0, err
	}
	return timed(func() error { return b.awaitLabels(ctx, m) })
}

// probeAtRest is the median of probes among the first n Agents. Before each, the hub settles and then prepare is called.
func (b *bench) probeAtRest(ctx context.Context, n int, prepare func() error) (time.Duration, error) {
	return medianOf(probes, func() (time.Duration, error) {
		if err := b.settle(ctx); err != nil {
			return 0, err
		}
		if err := prepare(); err != nil {
			return 0, err
		}
		return b.probe(ctx, n)
	})
}

func (b *bench) measureLatency(ctx context.Context) (err error) {
	if b.latency, err = b.probeAtRest(ctx, len(b.fleet), func() error { return nil }); err != nil {
		return err
	}
	row("New inventory to label, at rest (median)", b.latency, "")
	inRow, err := medianOf(2*probes+1, func() (time.Duration, error) { return b.probe(ctx, len(b.fleet)) })
	if err != nil {
		return err
	}
	row("The same, one Agent right after another", inRow, "")
	return b.settle(ctx)
}

// measureBusyLatency probes while a rollout is between 5% and 90% done.
func (b *bench) measureBusyLatency(ctx context.Context) error {
	if err := b.prepareRollout(ctx, b.otherRules())(); err != nil {
		return err
	}
	left := func(o *observer) int { return 100 * len(o.agents.wrong) / len(b.fleet) }
	var labelled, patched []time.Duration
	for mark := 95; mark > 10; mark -= 4 {
		if err := b.await(ctx, func(o *observer) bool { return left(o) <= mark }); err != nil {
			return err
		}
		if read(b.observer, left) < 10 {
			break
		}
		label, patch, err := b.probeBesidePatch(ctx, mark)
		if err != nil {
			return err
		}
		labelled, patched = append(labelled, label), append(patched, patch)
	}
	if len(labelled) == 0 {
		row("New inventory to label, in a rollout", "-", "the rollout was too short")
	} else {
		row("A bare patch, in a rollout (median)", median(patched), fmt.Sprintf("%d samples", len(patched)))
		row("New inventory to label, at the same moments", median(labelled), ratio(median(labelled), median(patched), "the patch"))
	}
	if err := b.bare.patch(ctx, b.fleet[len(b.fleet)-1], "null"); err != nil {
		return err
	}
	return b.settle(ctx)
}

// probeBesidePatch probes one Agent, and at the same moment patches the last one with a value that it has not had.
func (b *bench) probeBesidePatch(ctx context.Context, value int) (label, patch time.Duration, err error) {
	last := len(b.fleet) - 1
	m, err := b.reinventory(ctx, last)
	if err != nil {
		return 0, 0, err
	}
	var both errgroup.Group
	both.Go(func() (err error) {
		patch, err = timed(func() error { return b.bare.patch(ctx, b.fleet[last], fmt.Sprintf(`"%d"`, value)) })
		return err
	})
	both.Go(func() (err error) {
		label, err = timed(func() error { return b.awaitLabels(ctx, m) })
		return err
	})
	err = both.Wait()
	return label, patch, err
}

// measureGiant probes an Agent just after one with 5,000 disks has reported a new inventory.
func (b *bench) measureGiant(ctx context.Context) error {
	giant, host := len(b.fleet), synthetic.StorageHost()
	if err := b.add(ctx, member{host, b.namespaces[0]}); err != nil {
		return err
	}
	latency, err := b.probeAtRest(ctx, giant, func() error {
		host.Disks = slices.Clone(host.Disks)
		host.Disks[0].SizeBytes++
		return b.setInventory(ctx, giant, host.Inventory)
	})
	if err != nil {
		return err
	}
	row("New inventory to label, after 5,000 disks", latency, ratio(latency, b.latency, "at rest"))
	b.controller.printPeak()
	if err := b.remove(ctx, giant); err != nil {
		return err
	}
	return b.settle(ctx)
}
