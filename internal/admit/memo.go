package admit

import (
	"sync"

	"github.com/agent-classifier/agent-classifier/internal/classify"
)

// Memo keeps verdicts, so that no query is run twice on one inventory.
type Memo interface {
	Recall(host *classify.Host, ballots []classify.Ballot)
	Keep(host *classify.Host, ballots []classify.Ballot)
}

// LocalMemo is a Memo for hosts that do not change. The zero LocalMemo is empty.
type LocalMemo struct {
	mu     sync.Mutex
	byHost map[*classify.Host]classify.Verdicts
}

// Recall implements Memo.
func (m *LocalMemo) Recall(host *classify.Host, ballots []classify.Ballot) {
	m.mu.Lock()
	known := m.byHost[host]
	m.mu.Unlock()
	known.Recall(host, ballots)
}

// Keep implements Memo.
func (m *LocalMemo) Keep(host *classify.Host, ballots []classify.Ballot) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.byHost == nil {
		m.byHost = map[*classify.Host]classify.Verdicts{}
	}
	m.byHost[host] = m.byHost[host].With(ballots)
}
