package hosts

import (
	"bytes"
	"unique"

	"github.com/agent-classifier/agent-classifier/internal/classify"
)

// verdict is what a rule's program said of the host's present inventory. A fleet has few distinct ones.
type verdict struct {
	rule *classify.Rule
	said unique.Handle[classify.Verdict]
}

// Recall gives the ballots that need a verdict the one that the same program has given on this inventory, if any.
func (s *Store) Recall(host *classify.Host, ballots []classify.Ballot) {
	var known []verdict
	s.withInventoryOf(host, func(e *entry) { known = e.verdicts })
	if len(known) == 0 {
		return
	}
	byProgram := make(map[classify.Program]unique.Handle[classify.Verdict], len(known))
	for _, v := range known {
		byProgram[v.rule.Program] = v.said
	}
	for i, b := range ballots {
		if said, ok := byProgram[b.Rule.Program]; ok && b.NeedsVerdict(host) {
			ballots[i].Verdict = said.Value()
		}
	}
}

// Remember keeps the ballots' verdicts, and no others, until the host's inventory changes.
func (s *Store) Remember(host *classify.Host, ballots []classify.Ballot) {
	verdicts := make([]verdict, 0, len(ballots))
	for _, b := range ballots {
		if b.Verdict.Kind != classify.NotEvaluated && !b.Rule.Stopped {
			verdicts = append(verdicts, verdict{b.Rule, unique.Make(b.Verdict)})
		}
	}
	s.withInventoryOf(host, func(e *entry) { e.verdicts = verdicts })
}

func (s *Store) withInventoryOf(host *classify.Host, do func(*entry)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if e := s.entryOf(host); e != nil && bytes.Equal(e.host.Inventory, host.Inventory) {
		do(e)
	}
}
