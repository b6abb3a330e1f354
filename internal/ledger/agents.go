package ledger

import (
	"bytes"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/inventory"
)

type agent struct {
	host  *classify.Host
	shape inventory.Shape
	// replaced holds the versions that our own writes have replaced since the watch last caught up.
	replaced []string
	// urgent is set from a change of the Agent's own until it has been decided.
	urgent bool
	// undecided is set from the start of a task until it is recorded. A write that lost a race stays so, and
	// the next version of the Agent, however small the change, wakes it.
	undecided bool

	// entries are the last decision, as it is counted in the rules' tallies. Their verdicts are about judged.
	entries []entry
	judged  []byte
	// settled is the labels as that decision left them.
	settled labels.Set
	fights  map[string]*fight
	// ignoredPins is as last reported.
	ignoredPins []IgnoredPin
}

// SetAgent takes over a new version of an Agent. It wakes the Agent only for a change that can affect a decision.
func (l *Ledger) SetAgent(host *classify.Host) {
	l.mu.Lock()
	defer l.mu.Unlock()
	a := l.agent(host.ID())
	if a == nil || a.host.UID != host.UID {
		l.removeAgent(a)
		l.addAgent(host)
		return
	}
	if slices.Contains(a.replaced, host.ResourceVersion) {
		return
	}
	old := a.host
	a.host, a.replaced = host, nil
	sameLabels, sameInventory := maps.Equal(old.Labels, host.Labels), bytes.Equal(old.Inventory, host.Inventory)
	if sameLabels {
		host.Labels = old.Labels
	}
	if sameInventory {
		host.Inventory = old.Inventory
	} else {
		add(l.census, a.shape, -1)
		l.count(a)
	}
	if !sameLabels || !sameInventory || !sameStanding(old, host) {
		// While a task is under way, new labels are most likely its own write.
		a.urgent = a.urgent || !a.undecided || !sameInventory
	} else if !a.undecided {
		return
	}
	l.wake(a)
}

func sameStanding(a, b *classify.Host) bool {
	return a.Claimable() == b.Claimable() && maps.Equal(a.Pins, b.Pins) && slices.Equal(a.Written, b.Written)
}

// RemoveAgent forgets an Agent.
func (l *Ledger) RemoveAgent(id types.NamespacedName) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.removeAgent(l.agent(id))
}

func (l *Ledger) agent(id types.NamespacedName) *agent { return l.agents[id.Namespace][id.Name] }

func (l *Ledger) addAgent(host *classify.Host) {
	a := &agent{host: host, urgent: l.leading()}
	if l.agents[host.Namespace] == nil {
		l.agents[host.Namespace] = map[string]*agent{}
	}
	l.agents[host.Namespace][host.Name] = a
	l.agentCount++
	l.count(a)
	l.wake(a)
}

func (l *Ledger) count(a *agent) {
	a.shape = inventory.ShapeOf(a.host.Inventory)
	if add(l.census, a.shape, 1); l.census[a.shape] == 1 && l.leading() {
		l.wakeWarned()
	}
}

func (l *Ledger) removeAgent(a *agent) {
	if a == nil {
		return
	}
	namespace := a.host.Namespace
	if delete(l.agents[namespace], a.host.Name); len(l.agents[namespace]) == 0 {
		delete(l.agents, namespace)
	}
	l.agentCount--
	add(l.census, a.shape, -1)
	for _, e := range a.entries {
		e.count(a, -1)
	}
	for _, r := range l.candidates(namespace) {
		l.advance(r)
	}
}

// SetNamespace records a Namespace's labels, and wakes its Agents if it is new or a selector reads them.
func (l *Ledger) SetNamespace(name string, set labels.Set) {
	l.mu.Lock()
	defer l.mu.Unlock()
	old, known := l.namespaces[name]
	l.namespaces[name] = set
	if known && (maps.Equal(old, set) || !l.needsNamespaces()) {
		return
	}
	for a := range l.agentsIn(name) {
		l.wake(a)
	}
}

// RemoveNamespace forgets a Namespace.
func (l *Ledger) RemoveNamespace(name string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.namespaces, name)
}

func (l *Ledger) needsNamespaces() bool {
	return slices.ContainsFunc(l.revisions[everywhere], func(r *revision) bool { return r.NeedsNamespace() })
}
