package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
)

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
