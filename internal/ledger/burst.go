package ledger

import (
	"slices"
	"time"
)

// Rules arrive one request at a time. Deciding between two of them would write each Agent twice, and for a moment
// give it a label that the whole set does not, so a scope's Agents wait until its rules have been quiet for a while.
const (
	minQuiet = 200 * time.Millisecond
	// A larger scope waits longer: its admission trials take longer, and a second pass costs more.
	quietPerAgent = 100 * time.Microsecond
	maxQuiet      = time.Second
	// maxHold keeps endless edits from stopping all labelling: they hold a scope for this long, then let it run as long.
	maxHold = 10 * time.Second
)

// burst is a run of changes to the rules of one scope.
type burst struct {
	first, last time.Time
	// waiting is set from a change until the scope's Agents are woken.
	waiting bool
}

func (l *Ledger) held(scope string) bool {
	b := l.bursts[scope]
	return b != nil && b.waiting && time.Since(b.first)%(2*maxHold) < maxHold
}

// unsettle records a change to the rules of a scope.
func (l *Ledger) unsettle(scope string) {
	if !l.leading() {
		return
	}
	b := l.bursts[scope]
	if b == nil {
		b = &burst{first: time.Now()}
		l.bursts[scope] = b
		l.reviewAfter(scope, minQuiet)
	}
	b.last, b.waiting = time.Now(), true
}

func (l *Ledger) reviewAfter(scope string, delay time.Duration) {
	time.AfterFunc(delay, func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.review(scope)
	})
}

// review wakes a scope whose burst has gone quiet or on too long. The burst is remembered for one more quiet period,
// so that changes which come just after each pause still count towards maxHold.
func (l *Ledger) review(scope string) {
	b := l.bursts[scope]
	quiet := min(minQuiet+quietPerAgent*time.Duration(l.population(scope)), maxQuiet)
	switch remaining := quiet - time.Since(b.last); {
	case !b.waiting:
		delete(l.bursts, scope)
	case remaining > 0 && l.held(scope):
		l.reviewAfter(scope, remaining)
	default:
		b.waiting = false
		l.release(scope)
		l.reviewAfter(scope, quiet)
	}
}

func (l *Ledger) release(scope string) {
	for a := range l.agentsIn(scope) {
		l.wake(a)
	}
	// advance may drop from the list.
	for _, r := range slices.Clone(l.revisions[scope]) {
		l.advance(r)
	}
}
