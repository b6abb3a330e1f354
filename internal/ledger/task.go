package ledger

import (
	"bytes"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/inventory"
)

// Task is one attempt to bring an Agent's labels in line: Begin, fill in the verdicts, Plan, write, Record.
// There may be only one at a time for each Agent.
type Task struct {
	Host *classify.Host
	// NamespaceUnknown says that the task cannot go on, because a selector needs a Namespace that has not been seen.
	NamespaceUnknown bool
	// Ballots are the rules in scope, with the verdicts that are still good from the last decision.
	Ballots []classify.Ballot
	// Changes is what Plan found to write.
	Changes classify.Changes
	// Revisit, unless zero, is when the Agent needs another task even if nothing changes.
	Revisit time.Duration

	agent      *agent
	shape      inventory.Shape
	namespace  labels.Set
	candidates []*revision
	decision   classify.Decision
	conceded   []string
}

// Begin starts a task. It gives nil if the Agent is gone, or has to wait for its rules to settle and will be woken then.
func (l *Ledger) Begin(id types.NamespacedName) *Task {
	l.mu.Lock()
	defer l.mu.Unlock()
	a := l.agent(id)
	if a == nil || l.held(everywhere) || l.held(id.Namespace) {
		return nil
	}
	a.undecided = true
	namespace, known := l.namespaces[id.Namespace]
	t := &Task{
		Host: a.host, NamespaceUnknown: !known && l.needsNamespaces(),
		agent: a, shape: a.shape, namespace: namespace, candidates: l.candidates(id.Namespace),
	}
	verdicts := a.verdicts()
	t.Ballots = make([]classify.Ballot, 0, len(t.candidates))
	for _, r := range t.candidates {
		if !r.Covers(t.Host, namespace) {
			continue
		}
		ballot := classify.Ballot{Rule: r.Rule}
		if r.stopped {
			ballot = classify.StoppedBallot(r.Rule, t.Host)
		} else if ballot.NeedsVerdict(t.Host) {
			ballot.Verdict = verdicts[r.Program]
		}
		t.Ballots = append(t.Ballots, ballot)
	}
	return t
}

// verdicts are those of the last decision, unless the inventory has changed since.
func (a *agent) verdicts() map[classify.Program]classify.Verdict {
	if !bytes.Equal(a.judged, a.host.Inventory) {
		return nil
	}
	verdicts := make(map[classify.Program]classify.Verdict, len(a.entries))
	for _, e := range a.entries {
		if verdict := e.outcome.Value().verdict; verdict.Kind != classify.NotEvaluated && !e.revision.stopped {
			verdicts[e.revision.Program] = verdict
		}
	}
	return verdicts
}

// Plan decides, and sets the task's Changes. It reports false, and wakes the Agent for a new task,
// if the rules or the Namespace have changed since Begin.
func (l *Ledger) Plan(t *Task, now time.Time) bool {
	t.decision = classify.Decide(t.Host, t.Ballots)
	t.Changes = t.decision.Changes()

	l.mu.Lock()
	defer l.mu.Unlock()
	if !slices.Equal(t.candidates, l.candidates(t.Host.Namespace)) || !maps.Equal(t.namespace, l.namespaces[t.Host.Namespace]) {
		l.wake(t.agent)
		return false
	}
	t.conceded = t.agent.contests(t.decision, now)
	for _, key := range t.conceded {
		if _, wrong := t.Changes[key]; !wrong {
			t.Revisit = fightWindow
		}
		delete(t.Changes, key)
	}
	return true
}
