package forecast

import (
	"slices"
	"sync/atomic"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
)

// doubts counts the labels whose fate a picture cannot tell, because it lacks what the controller would know.
type doubts struct{ rulesMissing, writerUnknown, orphaned, scopeUnknown atomic.Int64 }

func (d *doubts) note(picture *fleet.Picture) {
	if n := d.rulesMissing.Load(); n > 0 {
		picture.Notef("the live rules are not all known, so labels that no known rule gives are shown as they are (%d in all); "+
			"`agent-classifier dump` saves the rules too", n)
	}
	if n := d.scopeUnknown.Load(); n > 0 {
		picture.Notef("labels that a rule could have given, on hosts that its selectors leave out, are shown as lost (%d in all); "+
			"a dump should hold the live rules and the Namespaces, to tell whether it did", n)
	}
	if n := d.orphaned.Load(); n > 0 {
		picture.Notef("labels whose rule is gone are shown as lost (%d in all); a dump should hold both kinds of rule", n)
	}
	if n := d.writerUnknown.Load(); n > 0 {
		picture.Notef("the controller removes labels that it wrote, and the hosts have no managedFields to tell which those are "+
			"(%d in doubt): a label counts as its own if a live rule could have given it; `agent-classifier dump` saves what tells", n)
	}
}

// decide is classify.Decide, with the likelier outcome for each label that no rule gives now and whose fate is in doubt.
func (f *Forecast) decide(host *fleet.Host, ballots []classify.Ballot, unsure *doubts) classify.Decision {
	decision := classify.Decide(host.Host, ballots)
	for i := range decision {
		switch s := &decision[i]; {
		case !s.Have.Present || s.Ground == classify.ByPin && len(s.Ballots) > 0:
		case s.Ground == classify.ByRule || s.Ground == classify.NotPortable || s.Ground == classify.Foreign:
		case f.leavesUnknownScope(host, s) && (!s.Want.Present || goesIfOurs(host, s)):
			s.Want = classify.Label{}
			unsure.scopeUnknown.Add(1)
		case f.After.RulesMissing && f.Effect.Giver(host.Host, s) == nil:
			// An unknown rule may give the label, or refuse the pin.
			s.Want = s.Have
			unsure.rulesMissing.Add(1)
		case s.Ground == classify.ByPin:
		case !s.Want.Present && f.Effect.Giver(host.Host, s) == nil:
			unsure.orphaned.Add(1)
		case s.Want.Present && goesIfOurs(host, s):
			unsure.writerUnknown.Add(1)
			if giver := f.Effect.Giver(host.Host, s); giver != nil && f.Effect.Was(giver) != nil {
				s.Want = classify.Label{}
			}
		}
	}
	return decision
}

// leavesUnknownScope reports whether a rule that does not cover the host may have given its label, for all that is known
// of the rule's scope until now.
func (f *Forecast) leavesUnknownScope(host *fleet.Host, s *classify.Settlement) bool {
	namespaceKnown := f.Effect.Before.CanDecide(host.Namespace)
	if s.Ground != classify.NoWinner || namespaceKnown && !f.After.RulesMissing {
		return false
	}
	return slices.ContainsFunc(f.Rules().In(classify.Everywhere), func(rule *classify.Rule) bool {
		if rule.Key != s.Key || rule.Target != host.Target || !rule.CouldGive(s.Have) || f.Rules().Covers(rule, host.Host) {
			return false
		}
		was := f.Effect.Was(rule)
		return was == nil && f.After.RulesMissing || was != nil && was.NeedsNamespace() && !namespaceKnown
	})
}

// goesIfOurs reports whether a label may be the controller's for all that is known, and would then be removed.
func goesIfOurs(host *fleet.Host, s *classify.Settlement) bool {
	if !host.WritersUnknown || classify.IsOwnKey(s.Key) {
		return false
	}
	ours := *host.Host
	ours.Written = []string{s.Key}
	return !classify.Settle(&ours, s.Key, s.Ballots).Want.Present
}
