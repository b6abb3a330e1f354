package classify

import "slices"

// respectOthers keeps a value of a user's own key as it is, unless it is the controller's.
func (s *Settlement) respectOthers(host *Host) {
	s.Released = slices.Contains(host.Adopted, s.Key) && s.outlivesItsRule(host)
	if !s.Have.Present || IsErrorValue(s.Have.Value) || host.wrote(s.Key) && !s.Released {
		return
	}
	denied := s.Ground == NoWinner && s.couldBeGiven(false)
	if s.Want == s.Have && !denied {
		return
	}
	if s.Ground == ByPin {
		s.IgnoredPin = "someone else has set the label to " + s.Have.String() + ": remove it, or pin that value"
	}
	if !denied {
		s.Instead = s.Want
	}
	s.Ground, s.Want = Foreign, s.Have
}

// outlivesItsRule reports whether the rule that gave the label is being deleted, with no other that gives it too, or
// none is left in scope.
func (s *Settlement) outlivesItsRule(host *Host) bool {
	switch {
	case s.Ground == ByRule && s.Want == s.Have:
		return false
	case s.couldBeGiven(true):
		// A successor may have to wait for its verdict.
		return s.Want != s.Have || !s.couldBeGiven(false)
	default:
		// In a restore, the rules may be yet to come.
		return host.Inventory != nil && !slices.ContainsFunc(s.Ballots, func(b Ballot) bool { return !b.Rule.Deleting })
	}
}

// couldBeGiven reports whether a live rule in scope, or else one that is being deleted, gives the label to some hosts.
func (s *Settlement) couldBeGiven(deleting bool) bool {
	return slices.ContainsFunc(s.Ballots, func(b Ballot) bool { return b.Rule.Deleting == deleting && b.Rule.CouldGive(s.Have) })
}

// Dispute says how a ballot disagrees with a value that someone else has set, if it does.
func (s *Settlement) Dispute(b Ballot) string {
	if s.Ground != Foreign || b.Rule.Deleting || b.Gives() != s.Instead || !s.Instead.Present && !b.Rule.CouldGive(s.Have) {
		return ""
	}
	return s.Have.String() + " where the rule gives " + s.Instead.String()
}
