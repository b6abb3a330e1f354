package classify

import (
	"slices"
	"unique"
)

// Verdicts are what some programs have said of one inventory. The list is replaced and never changed.
type Verdicts []said

// said is small, since a fleet has few distinct verdicts.
type said struct {
	rule    *Rule
	verdict unique.Handle[Verdict]
}

// Recall gives each ballot that needs a verdict the one that its program has given before, if any.
func (vs Verdicts) Recall(host *Host, ballots []Ballot) {
	var byProgram map[Program]unique.Handle[Verdict]
	for i, b := range ballots {
		switch {
		case !b.NeedsVerdict(host):
		case i < len(vs) && vs[i].rule == b.Rule:
			ballots[i].Verdict = vs[i].verdict.Value()
		default:
			if byProgram == nil {
				byProgram = make(map[Program]unique.Handle[Verdict], len(vs))
				for _, v := range vs {
					byProgram[v.rule.Program] = v.verdict
				}
			}
			if verdict, ok := byProgram[b.Rule.Program]; ok {
				ballots[i].Verdict = verdict.Value()
			}
		}
	}
}

// With adds the verdicts that the ballots have from running their queries.
func (vs Verdicts) With(ballots []Ballot) Verdicts {
	more := slices.Grow(slices.Clip(vs), len(ballots))
	for _, b := range ballots {
		ran := b.Verdict.Kind != NotEvaluated && b.Verdict.Kind != Withheld && b.Verdict.Kind != Waiting && !b.Rule.Stopped
		if ran && !slices.ContainsFunc(vs, func(v said) bool { return v.rule == b.Rule }) {
			more = append(more, said{b.Rule, unique.Make(b.Verdict)})
		}
	}
	return more
}
