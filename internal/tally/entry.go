package tally

import (
	"slices"

	"github.com/agent-classifier/agent-classifier/internal/classify"
)

// Entry is one host's part in one rule's count.
type Entry struct {
	Rule    *classify.Rule
	Outcome classify.Outcome
}

// Attempt is what became of a decision on a host. One with no ballots counts for no rule, and holds up none.
type Attempt struct {
	Host *classify.Host
	// Ballots are some of the Candidates, in their order.
	Candidates []*classify.Rule
	Ballots    []classify.Ballot
	Decision   classify.Decision
	// Conceded are the keys that were left to another writer, and Disowned those that it keeps taking out of the record.
	Conceded, Disowned []string
	// Unrecorded are the keys that only had to enter or leave the record.
	Unrecorded []string
	// Refusal says why the write was refused, if it was.
	Refusal string
}

// Entries has one for each candidate.
func (a Attempt) Entries() []Entry {
	entries, ballots := make([]Entry, len(a.Candidates)), a.Ballots
	for i, rule := range a.Candidates {
		var o classify.Outcome
		s := a.Decision.Key(rule.Key)
		if len(ballots) > 0 && ballots[0].Rule == rule {
			o, ballots = a.outcome(s, ballots[0]), ballots[1:]
		} else if !rule.Deleting && a.refused(s) && leftBehind(s, rule) {
			o.Refusal = a.Refusal
		}
		entries[i] = Entry{rule, o}
	}
	return entries
}

func (a Attempt) outcome(s *classify.Settlement, b classify.Ballot) classify.Outcome {
	o := s.OutcomeOf(a.Host, b)
	o.Contested = slices.Contains(a.Conceded, s.Key)
	// A refusal concerns the rules whose label was to come or to go.
	if a.refused(s) && (b.Rule.CouldGive(s.Have) || s.Want.Present && b.Gives() == s.Want) {
		o.Refusal = a.Refusal
	}
	if o.Contested || o.Refusal != "" {
		o.Matched, o.Value, o.Free = false, "", false
	}
	if (o.Matched || s.Released) && slices.Contains(a.Unrecorded, s.Key) {
		o.Refusal = a.Refusal
	}
	o.Contested = o.Contested || o.Matched && slices.Contains(a.Disowned, s.Key)
	return o
}

func (a Attempt) refused(s *classify.Settlement) bool {
	return a.Refusal != "" && s != nil && s.Want != s.Have && !slices.Contains(a.Conceded, s.Key)
}

// leftBehind reports whether a host that is out of a rule's scope has its label, which no rule in scope can have given.
func leftBehind(s *classify.Settlement, rule *classify.Rule) bool {
	return rule.CouldGive(s.Have) && !slices.ContainsFunc(s.Ballots, func(b classify.Ballot) bool { return b.Rule.CouldGive(s.Have) })
}
