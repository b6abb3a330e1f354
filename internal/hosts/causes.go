package hosts

import (
	"bytes"
	"slices"
	"sync"

	"github.com/agent-classifier/agent-classifier/internal/classify"
)

// past is the last decision on a host: the host as that left it, and the rules in scope. It is zero before the first.
type past struct {
	host  *classify.Host
	rules []*classify.Rule
}

func pastOf(host *classify.Host, decision classify.Decision) past {
	p := past{host: host}
	for _, s := range decision {
		for _, b := range s.Ballots {
			p.rules = append(p.rules, b.Rule)
		}
	}
	return p
}

// causes gives what tells why a label of a host has to change. Without a decision to compare with, it goes by the record.
func (p past) causes(host *classify.Host) func(*classify.Settlement) classify.Cause {
	record := sync.OnceValue(func() classify.Record { return classify.ParseRecord(host.Record) })
	return func(s *classify.Settlement) classify.Cause {
		switch {
		case p.host == nil && record().Has(s.Key, s.Want), p.host != nil && p.host.Label(s.Key) == s.Want:
			return classify.RepairCause
		case s.Ground == classify.ByPin, p.host != nil && p.host.Pins[s.Key] != host.Pins[s.Key]:
			return classify.PinCause
		case p.host != nil && !bytes.Equal(p.host.Inventory, host.Inventory) && p.hadRulesOf(s):
			return classify.HardwareCause
		case p.host == nil && record().Inventory != "" && record().Inventory != classify.Fingerprint(host.Inventory) && settled(s):
			return classify.HardwareCause
		default:
			return classify.RuleCause
		}
	}
}

func (p past) hadRulesOf(s *classify.Settlement) bool {
	had := slices.DeleteFunc(slices.Clone(p.rules), func(rule *classify.Rule) bool { return rule.Key != s.Key })
	return len(had) == len(s.Ballots) && !slices.ContainsFunc(s.Ballots, func(b classify.Ballot) bool { return !slices.Contains(had, b.Rule) })
}

func settled(s *classify.Settlement) bool {
	return len(s.Ballots) > 0 && !slices.ContainsFunc(s.Ballots, func(b classify.Ballot) bool { return !b.Rule.Settled || b.Rule.Deleting })
}
