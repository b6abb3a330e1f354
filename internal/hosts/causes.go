package hosts

import (
	"bytes"
	"slices"
	"sync"

	"github.com/agent-classifier/agent-classifier/internal/classify"
)

// past is the last decision on a host: the host as that left it. It is zero before the first.
type past struct {
	host *classify.Host
	// reported is the host, and rules are those in scope, at the last decision for which it did not wait for its next report.
	reported *classify.Host
	rules    []*classify.Rule
}

func (p *past) decided(host *classify.Host, decision classify.Decision) {
	// An inspection takes the inventory away before it brings the next.
	between := host.Inventory == nil && p.hadInventory()
	if p.host = host; between || slices.ContainsFunc(decision, func(s classify.Settlement) bool { return s.Ground == classify.NoHardware }) {
		return
	}
	p.reported, p.rules = host, nil
	for _, s := range decision {
		for _, b := range s.Ballots {
			p.rules = append(p.rules, b.Rule)
		}
	}
}

// follow lets go of one copy of a host for another that says the same.
func (p *past) follow(old, same *classify.Host) {
	if p.host == old {
		p.host = same
	}
	if p.reported == old {
		p.reported = same
	}
}

func (p *past) hadInventory() bool { return p.reported != nil && p.reported.Inventory != nil }

// causes gives what tells why a label of a host has to change. Without a decision to compare with, it goes by the record.
func (p *past) causes(host *classify.Host) func(*classify.Settlement) classify.Cause {
	record := sync.OnceValue(func() classify.Record { return classify.ParseRecord(host.Record) })
	newInventory := sync.OnceValue(func() bool { return record().Inventory != "" && record().Inventory != host.Fingerprint() })
	return func(s *classify.Settlement) classify.Cause {
		switch {
		case p.host == nil && record().Has(s.Key, s.Want), p.host != nil && p.host.Label(s.Key) == s.Want:
			return classify.RepairCause
		case s.Ground == classify.ByPin, p.host != nil && p.host.Pins[s.Key] != host.Pins[s.Key]:
			return classify.PinCause
		case p.reported != nil && !p.reported.SameInput(host) && p.hadRulesOf(s):
			if p.reported.RequestedHostname != host.RequestedHostname && bytes.Equal(p.reported.Inventory, host.Inventory) {
				return classify.NameCause
			}
			return classify.HardwareCause
		case p.reported == nil && settled(s) && newInventory():
			return classify.HardwareCause
		default:
			return classify.RuleCause
		}
	}
}

func (p *past) hadRulesOf(s *classify.Settlement) bool {
	had := slices.DeleteFunc(slices.Clone(p.rules), func(rule *classify.Rule) bool { return rule.Key != s.Key })
	return len(had) == len(s.Ballots) && !slices.ContainsFunc(s.Ballots, func(b classify.Ballot) bool { return !slices.Contains(had, b.Rule) })
}

func settled(s *classify.Settlement) bool {
	return len(s.Ballots) > 0 && !slices.ContainsFunc(s.Ballots, func(b classify.Ballot) bool { return !b.Rule.Settled || b.Rule.Deleting })
}
