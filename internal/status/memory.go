package status

import (
	"slices"
	"time"

	conditionsv1 "github.com/openshift/custom-resource-status/conditions/v1"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
)

const (
	// pace is the least time between two writes of a rule's counts, and the most that a new rule goes without a status.
	pace = time.Second
	// maxRepairs is how often one result is put back within repairWindow before the status is left to the other writer for a truce.
	maxRepairs   = 3
	repairWindow = time.Minute
	truce        = 10 * time.Minute
)

// Memory is what has been said about one rule. It is not safe for concurrent use.
type Memory struct {
	// result is the last that was written, or found to be stored already.
	result Result
	// described is the latest generation that the Ready condition has described, or less than 1.
	described int64
	// troubles holds the reason of each condition that last told of a failure, and troubled the generation that Ready did it for.
	troubled int64
	troubles map[conditionsv1.ConditionType]string
	// written is the time of the last write, or else of first seeing the rule.
	written   time.Time
	repairs   []time.Time
	truceEnds time.Time
}

// NewMemory starts from what a rule has stored.
func NewMemory(rule v1beta1.Classification) *Memory {
	stored := rule.GetStatus()
	m := &Memory{described: stored.ObservedGeneration, written: time.Now(), troubles: map[conditionsv1.ConditionType]string{}}
	if onHub(stored) && find(stored.Conditions, v1beta1.ReadyCondition).Reason != "" {
		// If it is about an earlier generation, its message says so until there is a result.
		m.described = rule.GetGeneration()
	}
	m.turns(m.described, stored.Conditions)
	return m
}

// Due reports whether a result is to be written now, or else how long to wait before asking again, if at all.
func (m *Memory) Due(result Result, stored v1beta1.Classification) (_ bool, wait time.Duration) {
	underWay := find(result.Conditions, v1beta1.ReadyCondition).Reason == v1beta1.ProgressingReason
	switch {
	case underWay && m.described == result.Generation:
		// After a start, the stored result is most likely still right.
		return false, 0
	case result.Equal(m.result):
		if result.IsIntactIn(stored) {
			return false, 0
		}
		m.repairs = slices.DeleteFunc(m.repairs, func(at time.Time) bool { return time.Since(at) >= repairWindow })
		if len(m.repairs) >= maxRepairs {
			m.truceEnds = time.Now().Add(truce)
		}
		wait = max(time.Until(m.truceEnds), 0)
		return wait == 0, wait
	case result.IsStoredIn(stored):
		m.remember(result)
		m.turns(result.Generation, result.Conditions)
		return false, 0
	}
	// Nobody waits for counts that move with single Agents, or for the Progressing of a new rule, which is mostly applied by then.
	if recount := result.Complete && m.result.Complete && result.Generation == m.described; recount || underWay && m.described < 1 {
		wait = max(pace-time.Since(m.written), 0)
	}
	return wait == 0, wait
}

// Wrote notes a write, and gives the conditions that have begun, or ceased, to tell of a failure.
func (m *Memory) Wrote(result Result) []conditionsv1.Condition {
	if m.written = time.Now(); result.Equal(m.result) {
		m.repairs = append(m.repairs, m.written)
	} else {
		m.remember(result)
	}
	return m.turns(result.Generation, result.Conditions)
}

func (m *Memory) remember(result Result) {
	m.result, m.described, m.repairs, m.truceEnds = result, result.Generation, nil, time.Time{}
}

func (m *Memory) turns(generation int64, conditions []conditionsv1.Condition) (turned []conditionsv1.Condition) {
	for _, condition := range conditions {
		trouble, settled := Trouble(condition)
		// Each spec that fails is news, even if the one before failed for the same reason.
		again := condition.Type == v1beta1.ReadyCondition && trouble != "" && generation != m.troubled
		if again {
			m.troubled = generation
		}
		if again || settled && trouble != m.troubles[condition.Type] {
			m.troubles[condition.Type], turned = trouble, append(turned, condition)
		}
	}
	return turned
}
