package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

// controller is the process under test.
type controller struct {
	*testhub.Process
	*meter
}

func (b *bench) command() []string {
	if b.ours() {
		return []string{b.binary, "run", "--leader-elect=false"}
	}
	return b.otherController
}

func (b *bench) startController(ctx context.Context) error {
	command := b.command()
	if b.ours() {
		// A baseline may be older than this flag.
		command = append(command, slices.DeleteFunc(b.hub.WebhookFlags(), func(flag string) bool {
			return b.isBaseline && strings.HasPrefix(flag, "--webhook-host")
		})...)
	}
	process, err := b.hub.Launch(ctx, command[0], command[1:]...)
	if err != nil {
		return err
	}
	b.controller = &controller{process, startMeter(process.PID(), process.Done())}
	return nil
}

func (b *bench) stopController() error {
	c := b.controller
	if b.controller = nil; c == nil {
		return nil
	}
	if err := c.Stop(); err != nil {
		return fmt.Errorf("stopping the controller: %w", err)
	}
	return nil
}

// awaitIdle waits for a second in which the controller uses no more than 2% of a processor.
func (c *controller) awaitIdle(ctx context.Context, patience time.Duration) error {
	last := c.cpu()
	err := wait.PollUntilContextTimeout(ctx, time.Second, patience, false, func(context.Context) (bool, error) {
		select {
		case <-c.Done():
			return false, fmt.Errorf("it has ended:\n%s", c.logTail())
		default:
		}
		used := c.cpu() - last
		last += used
		return used <= 20*time.Millisecond, nil
	})
	if err != nil {
		return fmt.Errorf("waiting for the controller to be idle: %w", err)
	}
	return nil
}

func (c *controller) logTail() string {
	lines := strings.SplitAfter(c.Log(), "\n")
	return strings.Join(lines[max(0, len(lines)-20):], "")
}

// cost is what the controller spent on some work.
type cost struct {
	cpu    time.Duration
	writes testhub.Writes
}

// costOf does some work and counts until the controller is idle again.
func (b *bench) costOf(ctx context.Context, work func() error) (cost, error) {
	return b.measure(func() error {
		if err := work(); err != nil {
			return err
		}
		return b.settle(ctx)
	})
}

// measure counts for as long as the work lasts.
func (b *bench) measure(work func() error) (c cost, err error) {
	if err := b.hub.ResetWrites(); err != nil {
		return c, err
	}
	if b.controller != nil {
		c.cpu = -b.controller.cpu()
	}
	if err := work(); err != nil {
		return c, err
	}
	c.cpu += b.controller.cpu()
	c.writes, err = b.hub.Writes()
	return c, err
}

func (c cost) agentWrites() int {
	return len(c.writes.To(agents.resource)) + len(c.writes.To(bareMetalHosts.resource))
}

func (c cost) otherWrites() int { return len(c.writes) - c.agentWrites() }

func (c *controller) printPeak() {
	row("Peak private memory since it started", c.peak(), "")
}
