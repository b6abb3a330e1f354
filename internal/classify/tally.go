package classify

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/agent-classifier/agent-classifier/internal/inventory"
)

// Outcome is what the decision on one host means for one rule. It is zero where the rule does not cover the host.
type Outcome struct {
	Verdict                      Verdict
	Shape                        inventory.Shape
	Matched, Shadowed, Contested bool
	// TiedWith names the other rule of a tie, and Refusal says why a write that concerns the rule was refused.
	TiedWith, Refusal string
	// Dispute says how someone else's value differs from the rule's.
	Dispute string
	// Value is the computed one that the host carries, and Free says that a NodePool could take it.
	Value string
	Free  bool
}

// OutcomeOf gives the outcome for one of the settlement's ballots, once the label is as wanted.
func (s *Settlement) OutcomeOf(host *Host, b Ballot) Outcome {
	o := Outcome{Verdict: b.Verdict, Shape: host.Shape, Matched: s.Holds(b), Shadowed: s.Shadows(b), Dispute: s.Dispute(b)}
	if b.Rule.Computed() && (o.Matched || s.keepsValueOf(host, b)) {
		o.Value = s.Want.Value
	}
	o.Free = (o.Matched || o.Value != "") && host.Claimable()
	if other := s.TiedWith(b); other != nil {
		o.TiedWith = other.Name
	}
	return o
}

// keepsValueOf reports whether a label that is left as it is most likely came from the ballot's computed rule.
// So a value does not vanish from the counts when its last hosts are bound, and wait.
func (s *Settlement) keepsValueOf(host *Host, b Ballot) bool {
	if s.Ground != NoInventory && s.Ground != NoHardware && s.Ground != ByHold || !host.wrote(s.Key) || IsErrorValue(s.Want.Value) {
		return false
	}
	fixed := slices.ContainsFunc(s.Ballots, func(other Ballot) bool { return !other.Rule.Computed() && other.Rule.CouldGive(s.Want) })
	first := slices.IndexFunc(s.Ballots, func(other Ballot) bool { return other.Rule.Computed() && !other.Rule.Deleting })
	return !fixed && first >= 0 && s.Ballots[first].Rule == b.Rule
}

// Counts are a rule's numbers of hosts.
type Counts struct {
	Matched, Failing, Shadowed, Contested, Waiting, Disputed int
	// Claimable counts the matched hosts that a NodePool could take now, and Overruns the failing ones that are over budget.
	Claimable, Overruns int
}

// Topic is something that a message names hosts for.
type Topic uint8

// The topics. The cause of a tie is the other rule's name.
const (
	Failures Topic = iota
	NotBooleans
	Ties
	LostTies
	Contests
	Refusals
	Disputes
	Topics
)

// Tally is the sum of one rule's outcomes. The zero Tally is empty.
type Tally struct {
	Counts

	// Census has the shapes of the inventories that the rule covers.
	Census inventory.Census
	values values
	notes  [Topics]map[string]sets.Set[types.NamespacedName]
}

// Add puts a host's outcome in, or with a delta of -1 takes it out again.
func (t *Tally) Add(host types.NamespacedName, o Outcome, delta int) {
	count := func(counter *int, applies bool) {
		if applies {
			*counter += delta
		}
	}
	count(&t.Matched, o.Matched)
	count(&t.Claimable, o.Matched && o.Free)
	count(&t.Waiting, o.Verdict.Kind == Waiting)
	count(&t.Disputed, o.Dispute != "")
	count(&t.Shadowed, o.Shadowed)
	count(&t.Contested, o.Contested)
	count(&t.Failing, o.Verdict.Fails())
	count(&t.Overruns, o.Verdict.Kind == OverBudget)

	note := func(about Topic, cause string, applies bool) {
		if applies {
			t.note(about, cause, host, delta)
		}
	}
	note(Failures, o.Verdict.Why(), o.Verdict.Fails())
	note(NotBooleans, o.Verdict.Why(), o.Verdict.Kind == NotBoolean)
	note(Ties, o.TiedWith, o.TiedWith != "")
	note(LostTies, o.TiedWith, o.TiedWith != "" && o.Shadowed)
	note(Contests, "", o.Contested)
	note(Refusals, o.Refusal, o.Refusal != "")
	note(Disputes, o.Dispute, o.Dispute != "")
	t.values.add(o, delta)
	t.Census.Add(o.Shape, delta)
}

func (t *Tally) note(about Topic, cause string, host types.NamespacedName, delta int) {
	if t.notes[about] == nil {
		t.notes[about] = map[string]sets.Set[types.NamespacedName]{}
	}
	switch byCause := t.notes[about]; {
	case delta < 0:
		if len(byCause[cause].Delete(host)) == 0 {
			delete(byCause, cause)
		}
	case byCause[cause] == nil:
		byCause[cause] = sets.New(host)
	default:
		byCause[cause].Insert(host)
	}
}

// Group is the hosts that share a cause.
type Group struct {
	Cause string
	Count int
	// First are the first few of them, in order.
	First []types.NamespacedName
}

// Groups gives a topic's hosts by cause, the largest group first, and names at most some hosts of each.
func (t *Tally) Groups(about Topic, some int) []Group {
	var groups []Group
	for cause, hosts := range t.notes[about] {
		first := slices.SortedFunc(maps.Keys(hosts), CompareIDs)
		groups = append(groups, Group{Cause: cause, Count: len(first), First: first[:min(len(first), some)]})
	}
	slices.SortFunc(groups, func(a, b Group) int { return cmp.Or(b.Count-a.Count, strings.Compare(a.Cause, b.Cause)) })
	return groups
}

// CompareIDs orders by namespace, and then by name.
func CompareIDs(a, b types.NamespacedName) int {
	return cmp.Or(strings.Compare(a.Namespace, b.Namespace), strings.Compare(a.Name, b.Name))
}

// Summary is what a status says of a Tally. It shares nothing with it.
type Summary struct {
	Counts

	// Complete says that every host in scope has been counted. Until then there are only the Counts so far.
	Complete bool
	Groups   [Topics][]Group
	Census   inventory.Census
	Values
}

// Cleared reports whether every host has been decided on the rule, with no write refused.
func (s Summary) Cleared() bool { return s.Complete && len(s.Groups[Refusals]) == 0 }

// Summary sums up a tally that is complete, with a few hosts' names.
func (t *Tally) Summary() Summary {
	const few = 3
	summary := Summary{Counts: t.Counts, Complete: true, Census: maps.Clone(t.Census), Values: t.Values()}
	for about := range Topics {
		summary.Groups[about] = t.Groups(about, few)
	}
	return summary
}
