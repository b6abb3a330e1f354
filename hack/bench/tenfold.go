package main

import (
	"context"
	"slices"
	"time"

	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

// measureTenfold times the commands, grows the fleet to ten times its size, has the controller label that, and times them again.
func (b *bench) measureTenfold(ctx context.Context) error {
	commands, err := b.prepareCommands()
	if err != nil {
		return err
	}
	// kubectl needs a gigabyte for every 3,500 Agents.
	commands = slices.DeleteFunc(commands, func(c command) bool { return c.quick || c.isBase || slices.Contains(c.line, "dump.json") })
	before := make([]time.Duration, len(commands))
	for i, c := range commands {
		if before[i], _, err = b.timeCommand(ctx, c); err != nil {
			return err
		}
	}
	if err := b.growTenfold(ctx); err != nil {
		return err
	}
	for i, c := range commands {
		took, peak, err := b.timeCommand(ctx, c)
		if err != nil {
			return err
		}
		row(c.label, took, ratio(took, before[i], "a tenth of the fleet"))
		row("  peak private memory", peak, "")
	}
	return nil
}

// growTenfold adds hosts while the controller is down, so that it has to label them in one rollout.
func (b *bench) growTenfold(ctx context.Context) error {
	if err := b.stopController(); err != nil {
		return err
	}
	added := make([]member, 9*len(b.fleet))
	for i := range added {
		added[i] = b.newMember()
		b.expect(added[i], +1)
	}
	b.fleet, b.agents = append(b.fleet, added...), 10*b.agents
	if err := testhub.Parallel(ctx, len(added), func(ctx context.Context, i int) error { return b.create(ctx, added[i]) }); err != nil {
		return err
	}
	took, spent, err := b.timeStart(ctx, func() error { return b.await(ctx, (*observer).allRight) })
	if err != nil {
		return err
	}
	row("Until labels and status are right", took, ratio(took, 9*b.floor, "nine floors"))
	row("Writes to "+b.target.Kind+"s", spent.agentWrites(), "")
	row("CPU until idle", spent.cpu, "")
	b.controller.printPeak()
	return nil
}
