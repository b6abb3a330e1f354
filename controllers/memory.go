package controllers

import (
	"sync"
	"time"

	conditionsv1 "github.com/openshift/custom-resource-status/conditions/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/ledger"
	"github.com/agent-classifier/agent-classifier/internal/status"
)

// memory is what has been said about one rule. Status is compared with it, not only with what is stored,
// so that another writer's change never causes a write of ours.
type memory struct {
	uid types.UID
	// result is the last that was written, or found to be stored already.
	result status.Result
	// generation is the latest that the Ready condition has described, or 0.
	generation int64
	// troubles holds the reason of each condition that last told of a failure.
	troubles map[conditionsv1.ConditionType]string
	// written is the time of the last status write, or else of first seeing the rule.
	written time.Time
	// replaced is the version that the last write replaced. While the ledger still has it, it is stale.
	replaced string
	// keepsAll says that the rule's CRD has been seen to store the fields that a hub's prunes.
	keepsAll bool
}

// needsWrite does not take fields that another writer dropped for pruned ones.
func (m *memory) needsWrite(result status.Result, stored *v1beta1.AgentClassificationStatus) bool {
	return !result.IsStoredIn(stored) || m.keepsAll && stored.ObservedGeneration == 0
}

func (m *memory) remember(result status.Result, stored *v1beta1.AgentClassificationStatus) {
	m.keepsAll = stored.ObservedGeneration != 0
	m.result, m.generation = result, result.Generation
	m.noteTroubles(result.Conditions)
}

func (m *memory) noteTroubles(conditions []conditionsv1.Condition) {
	for _, condition := range conditions {
		if trouble, settled := status.Trouble(condition); settled {
			m.troubles[condition.Type] = trouble
		}
	}
}

// tooSoon spaces out the writes that nobody waits for: counts that move with single Agents,
// and the Progressing of a new rule, which is mostly applied by then.
func (m *memory) tooSoon(result status.Result) time.Duration {
	recount := result.Complete && m.result.Complete && result.Generation == m.generation
	if recount || !result.Complete && m.generation == 0 {
		return pace - time.Since(m.written)
	}
	return 0
}

// memories holds a memory for each rule. Only that rule's reconcile uses it.
type memories struct {
	mu     sync.Mutex
	byRule map[types.NamespacedName]*memory
}

func (ms *memories) of(report ledger.Report) *memory {
	ms.mu.Lock()
	defer ms.mu.Unlock()
	m := ms.byRule[report.Rule.ID()]
	if m == nil || m.uid != report.Object.GetUID() {
		stored := report.Object.GetStatus()
		m = &memory{
			uid: report.Object.GetUID(), generation: stored.ReadyGeneration(), written: time.Now(),
			troubles: map[conditionsv1.ConditionType]string{},
		}
		m.noteTroubles(stored.Conditions)
		if ms.byRule == nil {
			ms.byRule = map[types.NamespacedName]*memory{}
		}
		ms.byRule[report.Rule.ID()] = m
	}
	return m
}

func (ms *memories) forget(id types.NamespacedName) {
	ms.mu.Lock()
	defer ms.mu.Unlock()
	delete(ms.byRule, id)
}
