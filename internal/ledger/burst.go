package ledger

import (
	"slices"
	"time"
)

// Rules arrive one request at a time. Deciding between two of them would write each Agent twice, and for a moment
// give it a label that the whole set does not, so a scope's Agents wait until its rules have been quiet for a while.
const (
	quiet = 250 * time.Millisecond
	// maxHold keeps endless edits from stopping all labelling: they hold a scope for this long, then let it run as long.
	maxHold = 10 * time.Second
)

// burst is a run of changes to the rules of one scope.
type burst struct {
	first, last time.Time
	// waiting is set from a change until the scope's Agents are woken.
	waiting bool
}

// AllowForAdmission lengthens the quiet period by the time that the next rule of a burst can spend in admission.
func (l *Ledger) AllowForAdmission(longest time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.admission = longest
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
		l.reviewAfter(scope, quiet)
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
	switch remaining := quiet + l.admission - time.Since(b.last); {
	case !b.waiting:
		delete(l.bursts, scope)
	case remaining > 0 && l.held(scope):
		l.reviewAfter(scope, remaining)
	default:
		b.waiting = false
		l.release(scope)
		l.reviewAfter(scope, quiet+l.admission)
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
