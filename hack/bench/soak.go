package main

import (
	"context"
	"fmt"
	"time"
)

// measureSoak keeps the hub changing: up to ten changes to Agents a second, and ten edits of all the rules.
func (b *bench) measureSoak(ctx context.Context) error {
	const rounds = 10
	start, tick, changes := time.Now(), time.Tick(100*time.Millisecond), 0
	for range rounds {
		if err := b.prepareRollout(ctx, b.otherRules())(); err != nil {
			return err
		}
		for end := time.Now().Add(b.soak / rounds); time.Now().Before(end); changes++ {
			<-tick
			if err := b.churn(ctx, changes); err != nil {
				return err
			}
		}
		row(fmt.Sprintf("Private memory after %s", time.Since(start).Round(time.Second)), b.controller.memory(), "")
	}
	took, err := timed(func() error { return b.await(ctx, (*observer).allRight) })
	if err != nil {
		return err
	}
	row("Then until labels and status are right", took, fmt.Sprintf("after %d changes to Agents", changes))
	b.controller.printPeak()
	return b.settle(ctx)
}

// churn makes an arrival, a new inventory and a removal in turn, so the fleet keeps its size.
func (b *bench) churn(ctx context.Context, turn int) error {
	switch i := b.random.IntN(len(b.fleet)); turn % 3 {
	case 0:
		return b.add(ctx, b.newMember())
	case 1:
		return b.setInventory(ctx, i, b.newMember().Inventory)
	default:
		return b.remove(ctx, i)
	}
}
