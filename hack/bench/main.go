// Bench times a controller from outside, on a real API server with full-size Agents, against a floor that it measures in
// the same run. It believes only what the API server shows, checked against package synthetic. It needs Linux, for /proc.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

// The shapes of a hub.
const (
	pool     = "pool"      // one namespace, with AgentClassifications
	cluster  = "cluster"   // a namespace per Agent, with ClusterAgentClassifications
	ownRules = "own-rules" // a namespace per Agent, each with its own AgentClassifications
)

type config struct {
	agents, ruleCount int
	shape             string
	target            target
	seed              uint64
	scenarios, crds   string
	binary, baseline  string
	isBaseline        bool // binary is the baseline
	otherController   []string
	webhook           bool
	soak              time.Duration
}

// ours reports whether the controller is agent-classifier.
func (c config) ours() bool { return len(c.otherController) == 0 }

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	err := run(ctx, parseFlags())
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func parseFlags() config {
	c := config{binary: testhub.Path("bin/agent-classifier"), target: agents}
	flag.Func("target", "Agent (the default), or BareMetalHost, which has only floor, recipes, apply, restart and delete", c.target.set)
	flag.IntVar(&c.agents, "agents", 1000, "number of Agents")
	flag.IntVar(&c.ruleCount, "rules", 20, "number of rules that reach each Agent")
	flag.StringVar(&c.shape, "shape", pool, "pool (one namespace), cluster (a namespace per Agent, cluster-wide rules)\n"+
		"or own-rules (a namespace per Agent, each with its own rules)")
	flag.Uint64Var(&c.seed, "seed", 1, "seed of the fleet")
	flag.StringVar(&c.scenarios, "scenarios", strings.Join(scenarioNames(false), ","),
		"scenarios to run, tenfold only if named; all that follow apply bring it with them")
	flag.DurationVar(&c.soak, "soak", 0, "length of the soak scenario, which is left out without it")
	flag.BoolVar(&c.webhook, "webhook", false, "have our webhook registered in every scenario, not only in admission")
	flag.StringVar(&c.crds, "crds", "", "folder of CRDs to install in place of ours")
	flag.StringVar(&c.baseline, "baseline", "", "another build of agent-classifier, to run the same plan with and compare;\n"+
		"its recipes are read from ../config/samples beside it")
	controller := flag.String("controller", "", "command of another controller, split at spaces; it gets KUBECONFIG and full rights")
	flag.Parse()
	c.otherController = strings.Fields(*controller)
	return c
}

func run(ctx context.Context, c config) error {
	plan, err := c.plan()
	if err != nil {
		return err
	}
	if err := canMeter(); err != nil {
		return err
	}
	if c.baseline == "" {
		_, err := runPlan(ctx, c, plan)
		return err
	}
	return runBoth(ctx, c, plan)
}

// runBoth runs the plan with the baseline and then with this tree's build, and compares them.
func runBoth(ctx context.Context, c config, plan []scenario) (err error) {
	other := c
	other.isBaseline = true
	// Commands run in the hub's folder.
	if other.binary, err = filepath.Abs(c.baseline); err != nil {
		return err
	}
	baseline, err := runPlan(ctx, other, plan)
	if err != nil {
		return fmt.Errorf("baseline: %w", err)
	}
	fmt.Println()
	ours, err := runPlan(ctx, c, plan)
	if err != nil {
		return err
	}
	printComparison(baseline, ours)
	return nil
}

// runPlan runs the scenarios on a fresh hub.
func runPlan(ctx context.Context, c config, plan []scenario) (results []result, err error) {
	b, err := newBench(c)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer func() {
		cancel()
		err = errors.Join(err, b.close())
	}()

	fmt.Printf("%d %ss, %d rules, shape %s, seed %d: %s\n", c.agents, c.target.Kind, c.ruleCount, c.shape, c.seed, strings.Join(b.command(), " "))
	for _, s := range append([]scenario{{name: "load", run: (*bench).load}}, plan...) {
		fmt.Println(s.name)
		if err := s.run(b, ctx); err != nil {
			return nil, fmt.Errorf("%s: %w", s.name, err)
		}
		results, printed = append(results, result{s.name, printed}), nil
	}
	return results, nil
}
