package controllers

import (
	"sync"

	"k8s.io/apimachinery/pkg/types"

	"github.com/agent-classifier/agent-classifier/internal/rules"
	"github.com/agent-classifier/agent-classifier/internal/status"
)

// memory is what has been written to one rule. Only that rule's reconcile uses it.
type memory struct {
	*status.Memory

	uid types.UID
	// version is the one that the last write made. Until the watch brings it, what has been seen is stale.
	version string
}

type memories struct {
	mu     sync.Mutex
	byRule map[types.NamespacedName]*memory
}

func (ms *memories) of(seen rules.Seen) *memory {
	ms.mu.Lock()
	defer ms.mu.Unlock()
	if ms.byRule == nil {
		ms.byRule = map[types.NamespacedName]*memory{}
	}
	if m := ms.byRule[seen.Rule.ID()]; m == nil || m.uid != seen.Rule.UID {
		ms.byRule[seen.Rule.ID()] = &memory{Memory: status.NewMemory(seen.Object), uid: seen.Rule.UID}
	}
	return ms.byRule[seen.Rule.ID()]
}

func (ms *memories) forget(id types.NamespacedName) {
	ms.mu.Lock()
	defer ms.mu.Unlock()
	delete(ms.byRule, id)
}
