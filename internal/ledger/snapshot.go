package ledger

import (
	"maps"
	"slices"

	"github.com/agent-classifier/agent-classifier/internal/admit"
	"github.com/agent-classifier/agent-classifier/internal/classify"
)

// Snapshot gives what a rule in a namespace, or with "" a cluster-wide one, would meet.
func (l *Ledger) Snapshot(scope string) admit.Reviewer {
	l.mu.Lock()
	defer l.mu.Unlock()
	snapshot := admit.Reviewer{Anywhere: maps.Clone(l.census), Stopped: map[classify.Program]bool{}}
	for a := range l.agentsIn(scope) {
		snapshot.Agents = append(snapshot.Agents, admit.Agent{Host: a.host, Shape: a.shape, Namespace: l.namespaces[a.host.Namespace]})
	}
	revisions := l.candidates(scope)
	if scope == everywhere {
		revisions = slices.Collect(maps.Values(l.rules))
	}
	for _, r := range revisions {
		snapshot.Rules = append(snapshot.Rules, r.Rule)
		if r.stopped {
			snapshot.Stopped[r.Program] = true
		}
	}
	return snapshot
}
