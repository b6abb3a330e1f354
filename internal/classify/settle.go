package classify

import (
	"fmt"
	"slices"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
)

// Settlement is the decision on one key of one host.
type Settlement struct {
	Key        string
	Have, Want Label
	Ground     Ground
	// Ballots are those for this key, strongest first. On the ground ByRule the first is the winner.
	Ballots []Ballot
	// IgnoredPin says why the host's pin on this key is not honoured, if so.
	IgnoredPin string
	// Instead is what the key would get, on the ground Foreign.
	Instead Label
	// Released says that an adopted label has outlived its rule, and is the user's again.
	Released bool
}

// Ground is the step of the decision that settled a key.
type Ground uint8

// The grounds, in the order in which they are tried.
const (
	// NotPortable: a rule means something else to assisted-service, to which the key is left.
	NotPortable Ground = iota + 1
	ByPin
	NoInventory
	// NoHardware: a rule reads $host, for which the host waits.
	NoHardware
	// ByHold: the strongest rule is held or stopped, or only rules that are held refuse the pin.
	ByHold
	ByRule
	NoWinner
	// Foreign: the key is a user's own, and someone else has given it a value that the rules or the pin would not.
	Foreign
)

// Settle decides one key, given its ballots, which it sorts.
func Settle(host *Host, key string, ballots []Ballot) Settlement {
	slices.SortFunc(ballots, byStrength)
	s := settle(host, key, ballots)
	if IsOwnKey(key) {
		s.respectOthers(host)
	}
	return s
}

func settle(host *Host, key string, ballots []Ballot) Settlement {
	s := Settlement{Key: key, Have: host.Label(key), Ballots: ballots}
	pin, pinned := host.Pins[key]
	if pinned {
		s.IgnoredPin = objectionToPin(key, pin, ballots)
	}
	// A rule with nothing in force may not move a label even by refusing a pin.
	suspended := s.IgnoredPin != "" &&
		objectionToPin(key, pin, slices.DeleteFunc(slices.Clone(ballots), func(b Ballot) bool { return b.Rule.Good() == nil })) == ""
	pinned = pinned && s.IgnoredPin == ""
	switch {
	case slices.ContainsFunc(ballots, func(b Ballot) bool { return b.Rule.yields() }):
		s.Ground, s.Want = NotPortable, s.Have
	case pinned && host.Inventory == nil && !slices.ContainsFunc(ballots, func(b Ballot) bool { return !b.Rule.Deleting }):
		// In a restore, the rule that refuses the pin may be yet to come.
		s.Ground, s.Want = NoInventory, s.Have
	case suspended:
		s.Ground, s.Want = ByHold, s.Have
	case pinned:
		s.Ground = ByPin
		if pin != v1beta1.PinNoLabel {
			s.Want = present(pin)
		}
	case host.Inventory == nil:
		s.leave(host, NoInventory)
	case slices.ContainsFunc(ballots, func(b Ballot) bool { return b.Verdict.Kind == Waiting }):
		s.leave(host, NoHardware)
	case len(ballots) > 0 && ballots[0].Verdict.Kind == Withheld:
		s.leave(host, ByHold)
	case len(ballots) > 0 && ballots[0].Gives().Present:
		s.Ground, s.Want = ByRule, ballots[0].Gives()
	default:
		s.Ground = NoWinner
		if !s.isOurs(host) {
			s.Want = s.Have
		}
	}
	return s
}

func (s *Settlement) leave(host *Host, ground Ground) {
	if s.Ground = ground; !s.leavesWithItsRule(host) {
		s.Want = s.Have
	}
}

func objectionToPin(key, pin string, ballots []Ballot) string {
	// An annotation's name is checked in lower case, which lets through a few letters that a label's cannot have.
	if err := checkKey(key); err != nil {
		return err.Error()
	}
	if pin != v1beta1.PinNoLabel {
		if err := checkValue(pin); err != nil {
			return err.Error()
		}
	}
	for _, b := range ballots {
		if !b.Rule.Deleting && !b.Rule.Overridable {
			return fmt.Sprintf("%s %s is not overridable: it lacks the annotation %s=true",
				b.Rule.Kind(), b.Rule.Name, v1beta1.OverridableAnnotation)
		}
	}
	return ""
}

// isOurs reports whether the label may be removed when no rule gives it.
func (s *Settlement) isOurs(host *Host) bool {
	return host.wrote(s.Key) || IsErrorValue(s.Have.Value) ||
		slices.ContainsFunc(s.Ballots, func(b Ballot) bool { return !b.Rule.Computed() && b.Rule.Value == s.Have.Value })
}

// leavesWithItsRule reports whether the label belongs to a rule that is being deleted, and could belong to no live one.
// It is all that a host can lose under a hold, or without an inventory, since a restore brings labels back first.
func (s *Settlement) leavesWithItsRule(host *Host) bool {
	leaves := false
	for _, b := range s.Ballots {
		if !b.Rule.CouldGive(s.Have) {
			continue
		}
		if !b.Rule.Deleting {
			return false
		}
		leaves = leaves || !b.Rule.Computed() || host.wrote(s.Key) || IsErrorValue(s.Have.Value)
	}
	return leaves
}
