package rules

import (
	"errors"
	"time"

	"github.com/agent-classifier/agent-classifier/internal/classify"
)

// Rules arrive one request at a time. Deciding between two of them would write each host twice, and for a moment
// give it a label that the whole set does not, so a scope's hosts wait until its rules have been quiet for a while.
const (
	quiet = 250 * time.Millisecond
	// maxHold keeps endless edits from stopping all labelling: they hold a scope for this long, then let it run as long.
	maxHold = 10 * time.Second

	minRetry = 100 * time.Millisecond
	maxRetry = 2 * time.Second
)

// burst is a run of changes to the rules of one scope.
type burst struct {
	// pending is set from a change until a set that has it takes over.
	pending bool
	// reading is when the read that is under way began, if one is.
	reading time.Time
	// abandon, unless nil, ends that read and the trial after it.
	abandon func()
	// changed and suspended are the Tracker's count of changes when each last happened.
	changed, suspended int
	// first and last are the times of the edits, and openUntil is the end of a pause that endless edits have earned.
	first, last, openUntil time.Time

	// doubt is why no read has confirmed the scope since doubted.
	doubt          error
	doubted, retry time.Time
}

func (b *burst) holds() bool { return b != nil && b.pending && !time.Now().Before(b.openUntil) }

func (b *burst) endless() bool { return b.last.Sub(b.first) >= maxHold }

// over allows for edits that come just after each quiet period, so that they too count towards maxHold.
func (t *Tracker) over(b *burst) bool { return time.Since(b.last) > 2*t.quiet }

func (t *Tracker) due(b *burst) bool {
	return b.pending && b.reading.IsZero() && !time.Now().Before(b.retry) && (time.Since(b.last) >= t.quiet || b.endless())
}

// unsettle notes an edit in a scope.
func (t *Tracker) unsettle(scope string) {
	if !t.running {
		return
	}
	b := t.hold(scope)
	if t.over(b) {
		b.first, b.openUntil = time.Now(), time.Time{}
	}
	if b.last, b.retry = time.Now(), (time.Time{}); b.abandon != nil && !b.endless() {
		b.abandon()
	}
	if scope != classify.Everywhere && errors.Is(b.doubt, errRulesBehind) {
		// A tenant can edit faster than any read, which is no fault of the controller's.
		b.doubt = nil
	}
}

// hold has a scope wait for a read that starts after now.
func (t *Tracker) hold(scope string) *burst {
	if t.bursts[scope] == nil {
		t.bursts[scope] = &burst{}
	}
	b := t.bursts[scope]
	t.changes++
	b.pending, b.changed = true, t.changes
	select {
	case t.stir <- struct{}{}:
	default:
	}
	return b
}

// suspend holds a scope even where endless edits would let it run.
func (t *Tracker) suspend(scope string) *burst {
	b := t.hold(scope)
	b.openUntil, b.suspended = time.Time{}, b.changed
	return b
}

// Doubt holds every host until the rules have been confirmed again. It is due when a watch may have missed something.
func (t *Tracker) Doubt() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.suspend(classify.Everywhere)
	for _, b := range t.bursts {
		b.doubt, b.retry = nil, time.Time{}
	}
}

// fail notes that a read did not confirm a scope, and gives the time for which none has and no edit has come.
func (t *Tracker) fail(scope string, cause error) time.Duration {
	b := t.suspend(scope)
	if b.doubt == nil {
		b.doubt, b.doubted = cause, time.Now()
	}
	b.retry = time.Now().Add(min(max(time.Since(b.doubted)/2, minRetry), maxRetry))
	return min(time.Since(b.doubted), time.Since(b.last))
}

// settle notes that a scope was confirmed as it stood at some count of changes, and reports whether its hosts may go on.
func (t *Tracker) settle(scope string, asOf int) bool {
	b := t.bursts[scope]
	if b == nil || !b.pending {
		return false
	}
	b.doubt = nil
	if b.endless() && b.suspended <= asOf {
		b.openUntil = time.Now().Add(maxHold)
		b.first = b.openUntil
	} else if b.changed > asOf || time.Since(b.last) < t.quiet {
		return false
	}
	b.pending = b.changed > asOf
	return true
}

// Stalls gives the scopes that have failed to be confirmed for some time, each with the cause.
func (t *Tracker) Stalls(longerThan time.Duration) map[string]string {
	t.mu.Lock()
	defer t.mu.Unlock()
	stalls := map[string]string{}
	for scope, b := range t.bursts {
		if b.doubt != nil && time.Since(b.doubted) >= longerThan {
			stalls[scope] = b.doubt.Error()
		} else if !b.reading.IsZero() && time.Since(b.reading) >= MaxSilence {
			stalls[scope] = "checking a change of the rules is taking more than " + MaxSilence.String()
		}
	}
	return stalls
}
