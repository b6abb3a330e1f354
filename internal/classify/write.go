package classify

import (
	"maps"
	"slices"
	"time"
)

// Write is the one patch that brings a host in line with a decision.
type Write struct {
	Changes Changes
	// Moves are the Changes with their causes, and Unrecorded the keys whose labels stay but have to enter or leave the record.
	Moves      []Move
	Unrecorded []string
	Record     Record
}

// Needed reports whether there is anything to write.
func (w Write) Needed() bool { return len(w.Changes)+len(w.Unrecorded) > 0 }

// Write gives what has to be written at some time, leaving out the keys that are conceded to another writer.
func (d Decision) Write(host *Host, conceded []string, causeOf func(*Settlement) Cause, now time.Time) Write {
	stored := ParseRecord(host.Record)
	w := Write{Changes: Changes{}, Record: stored}
	w.Record.Owned, w.Record.Adopted = make(map[string]string, len(d)), nil
	for i := range d {
		s := &d[i]
		if slices.Contains(host.Adopted, s.Key) && !s.Released {
			w.Record.adopt(s.Key)
		}
		switch yielded := slices.Contains(conceded, s.Key); {
		case s.Want != s.Have && !yielded:
			w.Changes[s.Key], w.Moves = s.Want, append(w.Moves, Move{Key: s.Key, From: s.Have, Cause: causeOf(s)})
			if s.Want.Present {
				w.Record.Owned[s.Key] = s.Want.Value
			}
		case s.Released:
			w.Unrecorded = append(w.Unrecorded, s.Key)
		case stored.Has(s.Key, s.Have):
			w.Record.Owned[s.Key] = s.Have.Value
		case s.Have.Present && !yielded && (host.wrote(s.Key) || s.adopts()):
			w.Record.Owned[s.Key], w.Unrecorded = s.Have.Value, append(w.Unrecorded, s.Key)
			if IsOwnKey(s.Key) {
				w.Record.adopt(s.Key)
			}
		}
	}
	for _, key := range slices.AppendSeq(slices.Collect(maps.Keys(stored.Owned)), maps.Keys(stored.Adopted)) {
		// Someone has taken the label over, and must keep it even if they set the recorded value again.
		if IsOwnKey(key) && host.Label(key).Present && !host.wrote(key) && !slices.Contains(w.Unrecorded, key) {
			w.Unrecorded = append(w.Unrecorded, key)
		}
	}
	if len(w.Moves) > 0 {
		moves := slices.SortedStableFunc(slices.Values(w.Moves), func(a, b Move) int { return trueFirst(a.From.Present, b.From.Present) })
		w.Record.At, w.Record.Inventory, w.Record.Moves = now, host.Fingerprint(), moves[:min(len(moves), maxMoves)]
	}
	return w
}

// adopts reports whether a label that is right already has to become ours. Under our prefix a fixed value is known by its rule.
func (s *Settlement) adopts() bool {
	return s.Ground == ByRule && s.Ballots[0].Verdict.Kind == Match && (s.Ballots[0].Rule.Computed() || IsOwnKey(s.Key))
}

// After gives the host as a write leaves it, at the version that the write made.
func (h *Host) After(w Write, resourceVersion string) *Host {
	after := *h
	after.ResourceVersion, after.Labels, after.Record = resourceVersion, w.Changes.Apply(h.Labels), w.Record.String()
	after.own(w.Record, nil)
	return &after
}
