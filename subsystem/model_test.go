package subsystem

import (
	"cmp"
	"fmt"
	"slices"
)

// model is the contract in plain Go, for a hub on which every label is the controller's. It shares no code with it.
type model struct {
	// labs says which of the namespaces carry the label "lab".
	labs   [2]bool
	agents map[string]*modelAgent
	rules  map[string]*modelRule
}

type modelAgent struct {
	site int
	// cpus is 0 until the Agent has an inventory.
	cpus int
	pins labelSet
	// wiped keeps an Agent from having its labels wiped twice, since the model knows nothing of contests.
	wiped bool
}

type modelRule struct {
	name, key string
	// value is empty where the rule computes it, as the number of CPUs.
	value string
	// site is the rule's namespace, unless it is cluster-wide.
	site                           int
	cluster, avoidsLabs, allowsPin bool
	priority                       int32
	// The query fails on hosts with exactly failsOn CPUs, and otherwise matches from least on.
	least, failsOn int
}

func (r *modelRule) spec() ruleSpec {
	spec := ruleSpec{
		Name: r.name, Key: r.key, Value: r.value, Cluster: r.cluster, Priority: r.priority, Overridable: r.allowsPin,
		Query: fmt.Sprintf("if .cpu.count == %d then error else .cpu.count >= %d end", r.failsOn, r.least),
	}
	if r.value == "" {
		spec.ValueQuery = ".cpu.count"
	}
	if r.avoidsLabs {
		spec.Namespaces = outsideLabs
	}
	return spec.approved() // The model knows nothing of holds.
}

func (m *model) covers(r *modelRule, a *modelAgent) bool {
	if r.cluster {
		return !r.avoidsLabs || !m.labs[a.site]
	}
	return r.site == a.site
}

func (r *modelRule) fails(a *modelAgent) bool { return a.cpus > 0 && a.cpus == r.failsOn }

func (r *modelRule) matches(a *modelAgent) bool { return a.cpus >= r.least && !r.fails(a) }

func (r *modelRule) gives(a *modelAgent) string {
	switch {
	case r.matches(a):
		return cmp.Or(r.value, fmt.Sprint(a.cpus))
	case r.fails(a) && r.value == "":
		return "QUERYERROR"
	case r.fails(a):
		return "QUERYERROR-" + r.value
	}
	return ""
}

// rank sorts the winner first.
func (r *modelRule) rank(a *modelAgent) string {
	return fmt.Sprintf("%d %t %t %s", 5-r.priority, r.fails(a), r.cluster, r.name)
}

// label gives "" for no label.
func (m *model) label(a *modelAgent, key string) string {
	pin, pinned := a.pins[key]
	var giving []*modelRule
	for _, r := range m.rules {
		if r.key == key && m.covers(r, a) {
			pinned = pinned && r.allowsPin
			if r.gives(a) != "" {
				giving = append(giving, r)
			}
		}
	}
	switch {
	case pinned && pin != "-":
		return pin
	case pinned || len(giving) == 0:
		return ""
	}
	return slices.MinFunc(giving, func(x, y *modelRule) int { return cmp.Compare(x.rank(a), y.rank(a)) }).gives(a)
}

func (m *model) labels() labelsByAgent {
	labels := labelsByAgent{}
	for name, a := range m.agents {
		labels[name] = labelSet{}
		for _, key := range modelKeys {
			if value := m.label(a, key); value != "" {
				labels[name][key] = value
			}
		}
	}
	return labels
}

// status gives the start of the rule's statusLine.
func (m *model) status(r *modelRule) string {
	var matched, errors, shadowed int
	for _, a := range m.agents {
		switch {
		case !m.covers(r, a):
		case r.fails(a):
			errors++
		case r.matches(a) && m.label(a, r.key) == r.gives(a):
			matched++
		case r.matches(a):
			shadowed++
		}
	}
	return "Applied" + countsInLine(matched, errors, shadowed)
}
