package classify

import (
	"slices"
	"unique"
)

// Verdicts are what some programs have said of one inventory. The list is replaced and never changed.
type Verdicts []Said

// Said is one of them. It is small, since a fleet has few distinct verdicts.
type Said struct {
	rule    *Rule
	verdict unique.Handle[Verdict]
}

// Recall gives each ballot that needs a verdict the one that its program has given before, if any.
func (vs Verdicts) Recall(host *Host, ballots []Ballot) {
	next := 0
	for i := range ballots {
		if !ballots[i].NeedsVerdict(host) {
			continue
		}
		if at := vs.find(ballots[i].Rule, next); at >= 0 {
			ballots[i].Verdict, next = vs[at].verdict.Value(), at+1
		}
	}
}

// With adds the verdicts that the ballots have from running their queries.
func (vs Verdicts) With(ballots []Ballot) Verdicts {
	more, next := slices.Clip(vs), 0
	for i, b := range ballots {
		if b.Verdict.Kind == NotEvaluated || b.Verdict.Kind == Withheld || b.Verdict.Kind == Waiting || b.Rule.Stopped {
			continue
		}
		if at := vs.find(b.Rule, next); at >= 0 {
			next = at + 1
		} else {
			more = append(slices.Grow(more, len(ballots)-i), Said{b.Rule, unique.Make(b.Verdict)})
		}
	}
	return more
}

// find gives the place of a rule's program, or -1. It looks from a given place on, and then before it: ballots mostly
// come in the order in which they were kept.
func (vs Verdicts) find(rule *Rule, from int) int {
	same := func(v Said) bool { return v.rule == rule || v.rule.Program == rule.Program }
	if i := slices.IndexFunc(vs[from:], same); i >= 0 {
		return from + i
	}
	return slices.IndexFunc(vs[:from], same)
}
