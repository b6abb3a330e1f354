package ledger

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/inventory"
)

// maxNames is the number of Agents that a Group names.
const maxNames = 3

// Report is all that a rule's status is made from.
type Report struct {
	// Object is shared with the ledger: copy it before changing it.
	Object v1beta1.Classification
	Rule   *classify.Rule
	// Stopped says that the rule exceeded its budget too often to be run again.
	Stopped bool
	// Applied says that every Agent in scope has been decided on the rule as it is now. Until then the rest is zero.
	Applied bool

	Counts
	Failures, NotBoolean, Contests, Refusals []Group
	// Ties has the other rule's name as each cause.
	Ties []Group
	// InScope and Anywhere are the shapes of the inventories that the rule covers, and of all.
	InScope, Anywhere inventory.Census
}

// Group is the Agents that share a cause. Groups come largest first, and are the same for the same fleet.
type Group struct {
	Cause string
	Count int
	// Names are the first few in order, with their namespaces where the rule is cluster-wide.
	Names []string
}

// Report gives the state of a rule, or false if it is gone.
func (l *Ledger) Report(id types.NamespacedName) (Report, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	r := l.rules[id]
	if r == nil {
		return Report{}, false
	}
	report := Report{Object: r.object, Rule: r.Rule, Stopped: r.stopped, Applied: r.applied}
	if r.applied {
		report.Counts = r.tally.Counts
		report.Failures, report.NotBoolean = r.groups(failure), r.groups(notBoolean)
		report.Ties, report.Contests, report.Refusals = r.groups(tie), r.groups(contest), r.groups(refusal)
		report.InScope, report.Anywhere = maps.Clone(r.tally.census), maps.Clone(l.census)
	}
	return report, true
}

// Counts gives the counts of every rule that has been applied.
func (l *Ledger) Counts() map[*classify.Rule]Counts {
	l.mu.Lock()
	defer l.mu.Unlock()
	counts := make(map[*classify.Rule]Counts, len(l.rules))
	for _, r := range l.rules {
		if r.applied {
			counts[r.Rule] = r.tally.Counts
		}
	}
	return counts
}

func (r *revision) groups(about topic) []Group {
	var groups []Group
	for cause, agents := range r.tally.notes[about] {
		groups = append(groups, Group{Cause: cause, Count: len(agents), Names: r.firstNames(agents)})
	}
	slices.SortFunc(groups, func(a, b Group) int { return cmp.Or(b.Count-a.Count, strings.Compare(a.Cause, b.Cause)) })
	return groups
}

func (r *revision) firstNames(agents sets.Set[*agent]) []string {
	var first []string
	for a := range agents {
		name := a.host.Name
		if r.ClusterWide() {
			name = a.host.ID().String()
		}
		if i, _ := slices.BinarySearch(first, name); i < maxNames {
			first = slices.Insert(first, i, name)
			first = first[:min(len(first), maxNames)]
		}
	}
	return first
}
