// Package ledger is the controller's memory: the Agents and rules that it has seen, what it decided for each Agent,
// and a running tally for each rule. It says who needs reconciling and when. It has no client and runs no query.
package ledger

import (
	"iter"
	"maps"
	"slices"
	"sync"
	"time"

	conditionsv1 "github.com/openshift/custom-resource-status/conditions/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/inventory"
)

// everywhere is the scope of cluster-wide rules. Every other scope is a namespace.
const everywhere = ""

// Ledger is safe for concurrent use. It wakes nobody until it is asked to, so a standby only keeps it current.
type Ledger struct {
	mu sync.Mutex

	agents     map[string]map[string]*agent
	agentCount int
	census     inventory.Census
	namespaces map[string]labels.Set

	rules map[types.NamespacedName]*revision
	// revisions holds the rules of each scope, with those that have vanished but whose labels may remain.
	revisions map[string][]*revision
	bursts    map[string]*burst
	// admission is the longest that admission takes over one rule.
	admission time.Duration
	lanes     map[string]*lane

	onAgent func(id types.NamespacedName, urgent bool)
	onRule  func(id types.NamespacedName)
}

// New makes an empty Ledger.
func New() *Ledger {
	return &Ledger{
		agents:     map[string]map[string]*agent{},
		census:     inventory.Census{},
		namespaces: map[string]labels.Set{},
		rules:      map[types.NamespacedName]*revision{},
		revisions:  map[string][]*revision{},
		bursts:     map[string]*burst{},
		lanes:      map[string]*lane{},
	}
}

// WakeAgents has wake called for every Agent, now and whenever it needs deciding again; urgently if the cause is its own.
// The ledger must be whole by then. wake must not block or call the ledger.
func (l *Ledger) WakeAgents(wake func(id types.NamespacedName, urgent bool)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.onAgent = wake
	// An Agent that arrived while no controller ran has waited longest for its labels.
	for _, a := range slices.SortedFunc(l.agentsIn(everywhere), func(a, b *agent) int {
		return len(a.host.Written) - len(b.host.Written)
	}) {
		l.wake(a)
	}
	for _, r := range l.rules {
		l.advance(r)
	}
}

// WakeRules has wake called for every rule, now and whenever its Report may have changed.
// wake must not block or call the ledger.
func (l *Ledger) WakeRules(wake func(id types.NamespacedName)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.onRule = wake
	for id := range l.rules {
		wake(id)
	}
}

// WakeWarned wakes the rules whose status has a warning, which what is known of the inventory's fields may lift.
func (l *Ledger) WakeWarned() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.wakeWarned()
}

func (l *Ledger) wakeWarned() {
	for id, r := range l.rules {
		if conditionsv1.IsStatusConditionTrue(r.object.GetStatus().Conditions, v1beta1.QueryWarningsCondition) {
			l.wakeRule(id)
		}
	}
}

func (l *Ledger) leading() bool { return l.onAgent != nil }

func (l *Ledger) wake(a *agent) {
	if l.leading() {
		l.onAgent(a.host.ID(), a.urgent)
	}
}

func (l *Ledger) wakeRule(id types.NamespacedName) {
	if l.onRule != nil {
		l.onRule(id)
	}
}

func (l *Ledger) agentsIn(scope string) iter.Seq[*agent] {
	if scope != everywhere {
		return maps.Values(l.agents[scope])
	}
	return func(yield func(*agent) bool) {
		for _, agents := range l.agents {
			for _, a := range agents {
				if !yield(a) {
					return
				}
			}
		}
	}
}

func (l *Ledger) population(scope string) int {
	if scope == everywhere {
		return l.agentCount
	}
	return len(l.agents[scope])
}

// candidates are the rules that an Agent in the namespace is decided on, whatever their selectors say.
func (l *Ledger) candidates(namespace string) []*revision {
	return slices.Concat(l.revisions[everywhere], l.revisions[namespace])
}

// add changes a count, and forgets it at zero.
func add[K comparable](counts map[K]int, key K, delta int) {
	if counts[key] += delta; counts[key] == 0 {
		delete(counts, key)
	}
}
