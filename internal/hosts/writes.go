package hosts

import (
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/agent-classifier/agent-classifier/internal/apiclient"
	"github.com/agent-classifier/agent-classifier/internal/classify"
)

// IgnoredPin is a pin that is illegal or not honoured.
type IgnoredPin struct{ Key, Why string }

// Begin starts an attempt to bring a host's labels in line, of which there may be one at a time. It gives nil for a host
// that has gone.
func (s *Store) Begin(id types.NamespacedName) *classify.Host {
	s.mu.Lock()
	defer s.mu.Unlock()
	e := s.entry(id)
	if e == nil {
		return nil
	}
	e.undecided = true
	return e.host
}

// Plan is what to write for a decision, given who else writes to the host.
type Plan struct {
	classify.Write

	// Conceded are the keys that are left to another writer, and Disowned those that it keeps taking out of the record.
	Conceded, Disowned []string
	// Reported says that the host had an inventory before.
	Reported bool
}

// Plan gives what to write.
func (s *Store) Plan(host *classify.Host, decision classify.Decision) (plan Plan) {
	s.mu.Lock()
	defer s.mu.Unlock()
	e, now := s.entryOf(host), time.Now()
	if e == nil || decision == nil {
		return plan
	}
	plan.Conceded = e.contests(decision, now)
	plan.Write = decision.Write(host, plan.Conceded, e.past.causes(host), now)
	if len(plan.Moves) > 0 {
		plan.Reported = e.past.hadInventory() || e.past.host != nil && e.past.host.Inventory != nil ||
			e.past.host == nil && classify.ParseRecord(host.Record).Inventory != ""
	}
	if len(plan.Changes) == 0 && e.concedesRecord(len(plan.Unrecorded) == 0, now) {
		plan.Disowned, plan.Unrecorded = slices.Collect(maps.Keys(plan.Record.Owned)), nil
	}
	return plan
}

// Overtaken notes that a write to this version of a host lost a race. It gives the time for which the version that won
// has been awaited.
func (s *Store) Overtaken(host *classify.Host) time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	e := s.entryOf(host)
	if e == nil || e.host.ResourceVersion != host.ResourceVersion {
		return 0
	}
	if e.overtaken.IsZero() {
		e.overtaken = time.Now()
	}
	return time.Since(e.overtaken)
}

// Refused ends an attempt whose write will not go through, so that its retries hurry past no other host.
func (s *Store) Refused(host *classify.Host) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if e := s.entryOf(host); e != nil {
		e.urgent, e.undecided = false, false
	}
}

// Finish ends an attempt whose changes, if any, were written, leaving the host as written.
// It gives the pins that have come to be ignored since the last time.
func (s *Store) Finish(written *classify.Host, decision classify.Decision, w classify.Write) []IgnoredPin {
	s.mu.Lock()
	defer s.mu.Unlock()
	e := s.entryOf(written)
	if e == nil {
		return nil
	}
	// The write named the version that it replaced, so the watch cannot bring one between the two.
	// A HardwareData can change meanwhile, and then the write's own event brings the two together.
	if apiclient.Older(e.host.ResourceVersion, written.ResourceVersion) && e.host.SameInput(written) {
		e.host = written
	}
	e.urgent, e.undecided = false, !e.host.SameInput(written)
	e.past.decided(written, decision)
	e.past.rules = s.rules.Share(e.past.rules)
	if maps.Equal(written.Labels, e.host.Labels) {
		if e.host.ResourceVersion == written.ResourceVersion {
			e.past.follow(written, e.host)
		}
	} else {
		// Another writer was quick, or a mutating webhook undid the write, in which case no event will tell.
		s.wake(written.ID(), false)
	}
	e.repaired(w, time.Now())
	return e.newlyIgnored(decision)
}

func (e *entry) newlyIgnored(decision classify.Decision) []IgnoredPin {
	var all, fresh []IgnoredPin
	for _, s := range decision {
		if s.IgnoredPin == "" {
			continue
		}
		pin := IgnoredPin{Key: s.Key, Why: s.IgnoredPin}
		all = append(all, pin)
		if !slices.Contains(e.ignoredPins, pin) {
			fresh = append(fresh, pin)
		}
	}
	e.ignoredPins = all
	return fresh
}
