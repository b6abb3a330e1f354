package classify

import (
	"cmp"
	"strings"
)

// Margin is what separates two ballots for one key.
type Margin uint8

// The margins, in the order in which they are tried.
const (
	// ByGiving: one gives a label, and the other does not.
	ByGiving Margin = iota + 1
	ByPriority
	// ByMatching: one matches, and the other fails.
	ByMatching
	// ByKind: a namespaced rule beats a cluster-wide one.
	ByKind
	ByName
)

// Compare is negative when a beats b, and says by what.
func Compare(a, b Ballot) (int, Margin) {
	if order := trueFirst(a.claims(), b.claims()); order != 0 {
		return order, ByGiving
	}
	if order := cmp.Compare(b.Rule.Priority, a.Rule.Priority); order != 0 {
		return order, ByPriority
	}
	if order := trueFirst(a.Verdict.Kind == Match, b.Verdict.Kind == Match); order != 0 {
		return order, ByMatching
	}
	if order := trueFirst(b.Rule.ClusterWide(), a.Rule.ClusterWide()); order != 0 {
		return order, ByKind
	}
	return strings.Compare(a.Rule.Name, b.Rule.Name), ByName
}

func byStrength(a, b Ballot) int {
	order, _ := Compare(a, b)
	return order
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	default:
		return 1
	}
}

// Holds reports whether the ballot matches and the key gets its value, whoever won.
func (s *Settlement) Holds(b Ballot) bool { return b.Verdict.Kind == Match && b.Gives() == s.Want }

// Shadows reports whether the ballot matches while another rule or a pin gives the key something else.
func (s *Settlement) Shadows(b Ballot) bool { return b.Verdict.Kind == Match && !s.Holds(b) }

// TiedWith gives a matching rule with another value that only the name separated from this ballot, or nil.
func (s *Settlement) TiedWith(b Ballot) *Rule {
	if s.Ground != ByRule || b.Verdict.Kind != Match || !s.leads(b) {
		return nil
	}
	for _, other := range s.Ballots {
		if !s.leads(other) {
			break
		}
		if other.Gives() != b.Gives() {
			return other.Rule
		}
	}
	return nil
}

// leads reports whether the ballot is the winner, or lost to it only by name.
func (s *Settlement) leads(b Ballot) bool {
	_, margin := Compare(s.Ballots[0], b)
	return margin == ByName
}
