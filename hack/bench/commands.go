package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

// A command runs in the hub's folder. Its time is compared with that of the last base before it.
type command struct {
	label  string
	line   []string
	output string // the file that takes its standard output
	isBase bool
	quick  bool // so short that it needs many runs
	slow   bool // so long that one run will do on a large hub
}

// commands are in the order in which they run, since some write what later ones read.
func (b *bench) commands(recipes string) []command {
	ours := func(args string) []string { return append([]string{b.binary}, strings.Fields(args)...) }
	return []command{
		{label: "version", line: ours("version"), isBase: true, quick: true},
		{label: "check, one rule", line: ours("check -f rule.json"), quick: true},
		{label: "kubectl get -o json", line: strings.Fields("kubectl get agents -A -o json"), isBase: true, slow: true, output: "dump.json"},
		{label: "preview", line: ours("preview -f rules.json -A -o json")},
		{label: "eval", line: ours("eval .cpu.count -A")},
		{label: "explain", line: ours("explain -n " + b.fleet[0].namespace + " " + b.fleet[0].Name)},
		{label: "report", line: ours("report -A")},
		{label: "pools", line: ours("pools")},
		{label: "groups", line: ours("groups -A")},
		{label: "dump", line: ours("dump"), output: "hub.json"},
		{label: "dump -o yaml", line: ours("dump -o yaml"), slow: true, output: "hub.yaml"},
		{label: "kubectl label --local", line: strings.Fields("kubectl label --local -f dump.json x=y -o name"), isBase: true, slow: true},
		{label: "preview, from kubectl's dump", line: ours("preview -f rules.json -A -o json --agents dump.json")},
		{label: "eval, from kubectl's dump", line: ours("eval .cpu.count --agents dump.json")},
		{label: "groups, from kubectl's dump", line: ours("groups --agents dump.json")},
		{label: "dump, from kubectl's dump", line: ours("dump --agents dump.json")},
		{label: "report, from kubectl's dump", line: ours("report --agents dump.json")},
		{label: "preview, from our dump", line: ours("preview -f rules.json -A -o json --agents hub.json")},
		{label: "preview of the recipes, from our dump", line: append(ours("preview -A -o json --agents hub.json -f"), recipes)},
		{label: "eval, from our dump", line: ours("eval .cpu.count --agents hub.json")},
		{label: "report, from our dump", line: ours("report --agents hub.json")},
		{label: "pools, from our dump", line: ours("pools --agents hub.json")},
		{label: "preview, from YAML", line: ours("preview -f rules.json -A -o json --agents hub.yaml"), slow: true},
	}
}

// prepareCommands writes the files that the commands read.
func (b *bench) prepareCommands() ([]command, error) {
	rules := b.otherRules() // so that a preview has changes to show
	recipes, err := filepath.Abs(filepath.Join(filepath.Dir(b.binary), "..", b.target.recipes))
	return b.commands(recipes), errors.Join(err,
		os.WriteFile(filepath.Join(b.hub.Dir, "rule.json"), []byte(testhub.Manifest(rules[0].Object("default"))), 0o600),
		os.WriteFile(filepath.Join(b.hub.Dir, "rules.json"), []byte(b.manifest(rules)), 0o600),
	)
}

func (b *bench) measureCommands(ctx context.Context) error {
	commands, err := b.prepareCommands()
	if err != nil {
		return err
	}
	var base command
	var baseTime time.Duration
	for _, c := range commands {
		took, peak, err := b.timeCommand(ctx, c)
		if err != nil {
			return err
		}
		if c.isBase {
			base, baseTime = c, took
			row(c.label, took, "")
		} else {
			row(c.label, took, ratio(took, baseTime, base.label))
		}
		if peak > 0 && !c.quick {
			row("  peak private memory", peak, "")
		}
	}
	return nil
}

// timeCommand gives the median of a few runs, and the most memory that any used.
func (b *bench) timeCommand(ctx context.Context, c command) (_ time.Duration, peak bytes, _ error) {
	runs := 3
	if c.quick {
		runs = 21
	} else if len(b.fleet) > 5000 || c.slow && len(b.fleet) > 1000 {
		runs = 1
	}
	took, err := medianOf(runs, func() (time.Duration, error) { return b.runCommand(ctx, c, &peak) })
	return took, peak, err
}

// runCommand times one run, and raises peak to the memory that it used.
func (b *bench) runCommand(ctx context.Context, c command, peak *bytes) (time.Duration, error) {
	ctx, cancel := context.WithTimeout(ctx, b.patience())
	defer cancel()
	cmd := b.hub.Command(ctx, c.line[0], c.line[1:]...)
	var stderr strings.Builder
	cmd.Dir, cmd.Stderr = b.hub.Dir, &stderr
	if c.output != "" {
		file, err := os.Create(filepath.Join(b.hub.Dir, c.output))
		if err != nil {
			return 0, err
		}
		defer file.Close()
		cmd.Stdout = file
	}
	return timed(func() error {
		if err := cmd.Start(); err != nil {
			return err
		}
		meter := startMeter(cmd.Process.Pid, ctx.Done())
		if err := cmd.Wait(); err != nil {
			return fmt.Errorf("%s: %w: %s", c.label, err, stderr.String())
		}
		*peak = max(*peak, meter.peak())
		return nil
	})
}
