package admit

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/inventory"
	"github.com/agent-classifier/agent-classifier/internal/printable"
)

// pending is a spec on trial, and what has been found against it.
type pending struct {
	stored, good *classify.Rule
	// holding is what would be in force in its place.
	holding *classify.Rule
	// leader is another spec that it shares a host with, or nil. Following leaders ends at the same one for a whole group.
	leader *pending

	// inScope counts the hosts with an inventory that it or the good spec covers.
	inScope, tried int
	// unreported counts those without an inventory, or that wait for their $host, and partial says that there are hosts out of view.
	unreported      int
	partial         bool
	census          inventory.Census
	refusal         *classify.Finding
	changed, failed []move
}

// move is a label that a spec would change.
type move struct {
	host     *classify.Host
	from, to classify.Label
	verdict  classify.Verdict
}

func (p *pending) root() *pending {
	for p.leader != nil {
		p = p.leader
	}
	return p
}

func (p *pending) join(other *pending) {
	if a, b := p.root(), other.root(); a != b {
		a.leader = b
	}
}

// see takes in one host's key as it would be settled with the spec held, which is nil if the label stays anyway, and in force.
func (p *pending) see(host *classify.Host, before, after *classify.Settlement) {
	p.tried++
	own := ballotOf(p.stored, after)
	if own.Verdict.Kind == classify.OverBudget {
		p.refusal = &observe([]outcome{{host: host, ballot: own}})[0]
	}
	if before == nil || before.Want == after.Want || p.good == nil && !after.Have.Present {
		return
	}
	gives := own.Rule != nil && after.Want.Present && own.Gives() == after.Want
	// Coming into a host's scope, or leaving it, can also void a pin or let one hold.
	vetoes := !p.stored.Overridable && (before.IgnoredPin != "" || after.IgnoredPin != "")
	if !gives && !p.gave(before) && !vetoes {
		return
	}
	m := move{host: host, from: after.Have, to: after.Want}
	p.changed = append(p.changed, m)
	if m.from.Present && !classify.IsErrorValue(m.from.Value) && classify.IsErrorValue(m.to.Value) {
		m.verdict = after.Ballots[0].Verdict
		p.failed = append(p.failed, m)
	}
}

// gave reports whether what is in force in the spec's place accounts for a host's label. One that waits for $host keeps any.
func (p *pending) gave(before *classify.Settlement) bool {
	old := ballotOf(p.holding, before)
	return old.Rule != nil && (before.Want.Present && old.Gives() == before.Want || old.Verdict.Kind == classify.Waiting ||
		old.Verdict.Kind == classify.Withheld && p.stored.CouldGive(before.Have))
}

func ballotOf(rule *classify.Rule, s *classify.Settlement) classify.Ballot {
	if i := slices.IndexFunc(s.Ballots, func(b classify.Ballot) bool { return b.Rule == rule }); i >= 0 {
		return s.Ballots[i]
	}
	return classify.Ballot{}
}

// objection is nil for a spec that may come into force, as far as it alone goes.
func (p *pending) objection() *classify.Objection {
	o := &classify.Objection{Culprit: p.stored}
	allowed := p.stored.Allowance(p.inScope)
	if p.partial {
		// A percentage of an unknown number proves nothing.
		allowed = p.stored.Allowance(math.MaxInt32)
	}
	switch {
	case p.refusal != nil:
		o.Reason, o.Cause = p.refusal.Reason, "would be refused by admission ("+printable.Line(p.refusal.String(), maxRefusal)+")"
	case p.stored.Approved():
		return nil
	case len(p.failed) > 0:
		effect, first := p.describe(p.failed), p.failed[0].verdict
		o.Reason, o.Cause = v1beta1.WouldFailReason, fmt.Sprintf("would give an error label in place of %s. The error is: %s%s",
			effect, printable.Line(first.Why(), maxCause), cures[first.Slip])
	case p.projected(p.changed) > allowed:
		o.Reason, o.Cause = v1beta1.TooManyChangesReason, fmt.Sprintf("would change %s, and maxChanged allows %d", p.describe(p.changed), allowed)
	case p.good == nil && p.stored.HeldBefore != "" && (p.unreported > 0 || p.inScope == 0):
		o.Reason, o.Cause = p.stored.HeldBefore, "was held when it was backed up, and cannot be tried again while hosts have no inventory"
	default:
		return nil
	}
	return o
}

// projected scales a sample up to all hosts in scope.
func (p *pending) projected(moves []move) int { return len(moves) * p.inScope / max(p.tried, 1) }

// describe sorts the moves, and names the first few.
func (p *pending) describe(moves []move) string {
	const few, maxExample = 3, 70
	slices.SortFunc(moves, func(a, b move) int { return classify.CompareIDs(a.host.ID(), b.host.ID()) })
	claimed := slices.DeleteFunc(slices.Clone(moves), func(m move) bool { return !m.host.Claimed() })
	var some []string
	for _, m := range moves[:min(len(moves), few)] {
		some = append(some, printable.Line(m.host.ID().String(), maxExample)+" "+printable.Line(m.from.String()+" → "+m.to.String(), maxExample))
	}
	about := ""
	if p.tried < p.inScope {
		about = "about "
	}
	return fmt.Sprintf("the label %s on %s%d of %s, %s%d of them claimed (%s)", p.stored.Key,
		about, p.projected(moves), p.stored.Target.Count(p.inScope), about, p.projected(claimed), strings.Join(some, ", "))
}

// verdictsOn holds each spec that has an objection, and with it those that share a host.
func verdictsOn(specs []*pending) (passed, held []*classify.Rule) {
	own, shared := map[*pending]*classify.Objection{}, map[*pending]*classify.Objection{}
	for _, p := range specs {
		// A refusal comes first, since no approval lifts it.
		if own[p] = p.objection(); own[p] != nil && (shared[p.root()] == nil || p.refusal != nil) {
			shared[p.root()] = own[p]
		}
	}
	for _, p := range specs {
		if o := cmp.Or(own[p], shared[p.root()]); o != nil {
			held = append(held, p.stored.Held(p.good, *o))
		} else {
			passed = append(passed, p.stored)
		}
	}
	return passed, held
}
