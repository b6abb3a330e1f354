package classify

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
)

// maxValues keeps a query that gives each host a value of its own from swelling the status and the metrics.
const maxValues = 32

// Values are the commonest of a computed rule's, in order, and the number of the others.
type Values struct {
	Commonest []v1beta1.ValueCount
	Omitted   int
}

// Equal reports whether two lists are the same.
func (v Values) Equal(other Values) bool {
	return v.Omitted == other.Omitted && slices.Equal(v.Commonest, other.Commonest)
}

type values map[string]v1beta1.ValueCount

func (vs *values) add(o Outcome, delta int) {
	if o.Value == "" {
		return
	}
	if *vs == nil {
		*vs = values{}
	}
	v := (*vs)[o.Value]
	if v.Value, v.Count = o.Value, v.Count+delta; o.Free {
		v.Claimable += delta
	}
	if (*vs)[o.Value] = v; v.Count == 0 {
		delete(*vs, o.Value)
	}
}

// Values gives those that the rule's hosts carry.
func (t *Tally) Values() Values {
	all := slices.SortedFunc(maps.Values(t.values), func(a, b v1beta1.ValueCount) int {
		return cmp.Or(b.Count-a.Count, strings.Compare(a.Value, b.Value))
	})
	kept := min(len(all), maxValues)
	return Values{Commonest: slices.Clone(all[:kept]), Omitted: len(all) - kept}
}
