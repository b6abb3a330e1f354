package hosts

import (
	"github.com/agent-classifier/agent-classifier/internal/classify"
)

// Recall gives the ballots that need a verdict the one that the same program has given on this inventory, if any.
func (s *Store) Recall(host *classify.Host, ballots []classify.Ballot) {
	var known classify.Verdicts
	s.withInventoryOf(host, func(e *entry) { known = e.verdicts })
	known.Recall(host, ballots)
}

// Keep adds the ballots' verdicts to those that are kept until the host's inventory changes.
func (s *Store) Keep(host *classify.Host, ballots []classify.Ballot) {
	s.withInventoryOf(host, func(e *entry) { e.verdicts = s.verdicts.Share(e.verdicts.With(ballots)) })
}

// KeepOnly is Keep, but forgets all other verdicts.
func (s *Store) KeepOnly(host *classify.Host, ballots []classify.Ballot) {
	verdicts := classify.Verdicts(nil).With(ballots)
	s.withInventoryOf(host, func(e *entry) { e.verdicts = s.verdicts.Share(verdicts) })
}

func (s *Store) withInventoryOf(host *classify.Host, do func(*entry)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if e := s.entryOf(host); e != nil && e.host.SameInput(host) {
		do(e)
	}
}
