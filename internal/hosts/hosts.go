// Package hosts is what the controller remembers of each host: its latest version, its verdicts, and who else writes its
// labels. It says when a host needs deciding again. It has no client and runs no query.
package hosts

import (
	"iter"
	"maps"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/agent-classifier/agent-classifier/internal/apiclient"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/intern"
	"github.com/agent-classifier/agent-classifier/internal/inventory"
	"github.com/agent-classifier/agent-classifier/internal/query"
)

// Store is safe for concurrent use.
type Store struct {
	wake func(host types.NamespacedName, urgent bool)

	mu          sync.Mutex
	byNamespace map[string]map[string]*entry
	census      inventory.Census
	started     bool
	// A fleet has few kinds of host, so these lists repeat.
	keys     intern.Lists[string]
	rules    intern.Lists[*classify.Rule]
	verdicts intern.Lists[classify.Said]
}

type entry struct {
	host     *classify.Host
	verdicts classify.Verdicts
	// urgent is set from a change of the host's own until it has been decided.
	urgent bool
	// undecided is set from Begin until Finish. A write that lost a race stays so, and the next version of the host,
	// however small the change, wakes it.
	undecided bool
	// overtaken is when a write lost a race to a version that has yet to be seen.
	overtaken time.Time

	past   past
	fights map[string]*fight
	// ignoredPins is as last reported.
	ignoredPins []IgnoredPin
}

// New makes an empty Store. It calls wake, which must not block or call back, for a host that needs deciding:
// urgently if the cause is its own.
func New(wake func(host types.NamespacedName, urgent bool)) *Store {
	return &Store{wake: wake, byNamespace: map[string]map[string]*entry{}}
}

// Start says that the fleet has been read, so that any further host is a new arrival, and urgent. So are those without
// labels in a fleet that mostly has them: they came while no controller ran.
func (s *Store) Start() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.started = true
	all := slices.Collect(s.in(classify.Everywhere))
	bare := slices.DeleteFunc(slices.Clone(all), func(e *entry) bool { return len(e.host.Written) > 0 })
	for _, e := range bare {
		e.urgent = 2*len(bare) < len(all)
	}
}

// Set takes over a new version of a host, and wakes it for a change that can affect a decision. It reports whether no
// other host has an inventory of this shape.
func (s *Store) Set(host *classify.Host) (novel bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	e := s.entry(host.ID())
	if e == nil {
		e = &entry{host: &classify.Host{}, urgent: s.started, undecided: true}
		if s.byNamespace[host.Namespace] == nil {
			s.byNamespace[host.Namespace] = map[string]*entry{}
		}
		s.byNamespace[host.Namespace][host.Name] = e
	} else if apiclient.Older(host.ResourceVersion, e.host.ResourceVersion) {
		return false
	}
	old := e.host
	e.host, e.overtaken, host.Shape = host, time.Time{}, old.Shape
	host.Written = s.keys.Share(host.Written)
	sameLabels, sameInventory := maps.Equal(old.Labels, host.Labels), old.SameInput(host)
	if sameLabels {
		host.Labels = old.Labels
	}
	if old.Record == host.Record {
		host.Record = old.Record
	}
	if sameInventory {
		host.Inventory, host.Hardware = old.Inventory, old.Hardware
	} else {
		input := host.Input(query.Extended)
		host.Shape, e.verdicts = inventory.ShapeOf(input.Inventory, input.Host), nil
		novel = host.Inventory != nil && s.census[host.Shape] == 0
		s.census.Add(old.Shape, -1)
		s.census.Add(host.Shape, 1)
	}
	changed := !sameLabels || !sameInventory || !sameStanding(old, host)
	if !changed {
		e.past.follow(old, host)
	}
	if changed && old.UID != "" && s.started {
		// While a host is undecided, new labels are most likely our own write.
		e.urgent = e.urgent || !e.undecided || !sameInventory
	}
	if changed || e.undecided {
		s.wake(host.ID(), e.urgent)
	}
	return novel
}

func sameStanding(a, b *classify.Host) bool {
	return a.Claimable() == b.Claimable() && maps.Equal(a.Pins, b.Pins) && slices.Equal(a.Written, b.Written) && a.Record == b.Record
}

// Remove forgets a host.
func (s *Store) Remove(id types.NamespacedName) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if e := s.entry(id); e != nil {
		s.census.Add(e.host.Shape, -1)
		if delete(s.byNamespace[id.Namespace], id.Name); len(s.byNamespace[id.Namespace]) == 0 {
			delete(s.byNamespace, id.Namespace)
		}
	}
}

// Get gives a host, or nil, and whether it waits for a change of its own to be decided.
func (s *Store) Get(id types.NamespacedName) (_ *classify.Host, urgent bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if e := s.entry(id); e != nil {
		return e.host, e.urgent
	}
	return nil, false
}

// In gives the hosts of a scope.
func (s *Store) In(scope string) []*classify.Host {
	s.mu.Lock()
	defer s.mu.Unlock()
	var hosts []*classify.Host
	for e := range s.in(scope) {
		hosts = append(hosts, e.host)
	}
	return hosts
}

// Wake wakes the hosts of a scope.
func (s *Store) Wake(scope string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for e := range s.in(scope) {
		s.wake(e.host.ID(), e.urgent)
	}
}

// Census gives the shapes of all inventories.
func (s *Store) Census() inventory.Census {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.census)
}

func (s *Store) entry(id types.NamespacedName) *entry { return s.byNamespace[id.Namespace][id.Name] }

// entryOf is nil for a host that has gone, even if another has taken its name.
func (s *Store) entryOf(host *classify.Host) *entry {
	if e := s.entry(host.ID()); e != nil && e.host.UID == host.UID {
		return e
	}
	return nil
}

func (s *Store) in(scope string) iter.Seq[*entry] {
	if scope != classify.Everywhere {
		return maps.Values(s.byNamespace[scope])
	}
	return func(yield func(*entry) bool) {
		for _, entries := range s.byNamespace {
			for _, e := range entries {
				if !yield(e) {
					return
				}
			}
		}
	}
}
