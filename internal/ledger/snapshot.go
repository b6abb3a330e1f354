package ledger

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/inventory"
)

// Snapshot is what a rule in one namespace, or a cluster-wide one, would meet. Nothing in it is in any order.
type Snapshot struct {
	Hosts []*classify.Host
	// Shapes has the shape of each host's inventory, at the host's index.
	Shapes []inventory.Shape
	// Rules are those of both kinds that can reach the hosts.
	Rules      []*classify.Rule
	Namespaces map[string]labels.Set
	// Anywhere is the shapes of all inventories on the hub.
	Anywhere inventory.Census
}

// Snapshot gives the Agents and rules of a namespace, or with "" of the whole hub.
func (l *Ledger) Snapshot(scope string) Snapshot {
	l.mu.Lock()
	defer l.mu.Unlock()
	snapshot := Snapshot{Namespaces: map[string]labels.Set{}, Anywhere: maps.Clone(l.census)}
	for a := range l.agentsIn(scope) {
		snapshot.Hosts, snapshot.Shapes = append(snapshot.Hosts, a.host), append(snapshot.Shapes, a.shape)
		snapshot.Namespaces[a.host.Namespace] = l.namespaces[a.host.Namespace]
	}
	revisions := l.candidates(scope)
	if scope == everywhere {
		revisions = slices.Collect(maps.Values(l.rules))
	}
	for _, r := range revisions {
		snapshot.Rules = append(snapshot.Rules, r.Rule)
	}
	return snapshot
}
