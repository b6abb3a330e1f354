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
	"slices"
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

type scenario struct {
	name     string
	run      func(*bench, context.Context) error
	oursOnly bool
	anyHost  bool // it runs on BareMetalHosts too
	onDemand bool // it takes so long that it has to be named
	alone    bool // it needs neither the controller that "apply" starts nor its rules
}

// scenarios run in this order.
var scenarios = []scenario{
	{name: "floor", run: (*bench).measureFloor, alone: true, anyHost: true},
	// This comes before those that change an inventory, which they do in the status and not in the annotation.
	{name: "recipes", run: (*bench).measureRecipes, alone: true, oursOnly: true, anyHost: true},
	{name: "apply", run: (*bench).measureApply, anyHost: true},
	{name: "latency", run: (*bench).measureLatency},
	{name: "status", run: (*bench).measureStatusUpdates},
	{name: "restart", run: (*bench).measureRestart, anyHost: true},
	{name: "reword", run: (*bench).measureRewording, oursOnly: true},
	{name: "edit", run: (*bench).measureEdit},
	{name: "busy", run: (*bench).measureBusyLatency},
	{name: "giant", run: (*bench).measureGiant},
	{name: "admission", run: (*bench).measureAdmission, oursOnly: true},
	{name: "commands", run: (*bench).measureCommands, oursOnly: true},
	{name: "soak", run: (*bench).measureSoak},
	{name: "tenfold", run: (*bench).measureTenfold, oursOnly: true, onDemand: true},
	{name: "delete", run: (*bench).measureDelete, anyHost: true},
	// These come last, or their many rules would count in the others' peak memory.
	{name: "purge", run: (*bench).measurePurge, oursOnly: true},
	{name: "slow", run: (*bench).measureSlowRules, oursOnly: true},
}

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

func scenarioNames(onDemandToo bool) (names []string) {
	for _, s := range scenarios {
		if onDemandToo || !s.onDemand {
			names = append(names, s.name)
		}
	}
	return names
}

func (c config) plan() ([]scenario, error) {
	if c.agents < 2 || c.ruleCount < 1 {
		return nil, errors.New("there must be at least two Agents and one rule")
	}
	if !slices.Contains([]string{pool, cluster, ownRules}, c.shape) {
		return nil, fmt.Errorf("unknown shape %q: use %s, %s or %s", c.shape, pool, cluster, ownRules)
	}
	if c.onMetal3() && c.shape == ownRules {
		return nil, fmt.Errorf("only cluster-wide rules can target BareMetalHosts: use the shape %s or %s", pool, cluster)
	}
	if c.baseline != "" && !c.ours() {
		return nil, errors.New("a baseline is compared with this tree's build, so it cannot go with another controller")
	}
	wanted := strings.Split(c.scenarios, ",")
	for _, name := range wanted {
		if !slices.Contains(scenarioNames(true), name) {
			return nil, fmt.Errorf("unknown scenario %q: use any of %s", name, strings.Join(scenarioNames(true), ","))
		}
	}
	if slices.ContainsFunc(scenarios, func(s scenario) bool { return !s.alone && c.runs(s, wanted) }) {
		wanted = append(wanted, "apply")
	}
	return slices.DeleteFunc(slices.Clone(scenarios), func(s scenario) bool { return !c.runs(s, wanted) }), nil
}

func (c config) runs(s scenario, wanted []string) bool {
	if c.onMetal3() && !s.anyHost {
		return false
	}
	if s.name == "soak" {
		return c.soak > 0
	}
	if (s.name == "reword" || s.name == "recipes") && c.crds != "" {
		return false // they wait for observedGeneration, which other CRDs prune
	}
	return slices.Contains(wanted, s.name) && (c.ours() || !s.oursOnly)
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
