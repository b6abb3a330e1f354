package report

import (
	"cmp"
	"maps"
	"slices"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
)

// Key is the values of one key, the commonest first.
type Key struct {
	Key        string   `json:"key"`
	Values     []*Value `json:"values"`
	Unlabelled Count    `json:"unlabelled"`
}

// Value counts the Agents with one value.
type Value struct {
	Value string `json:"value"`
	Count
}

// countValue also lists a key whose rules match nothing, since that is worth seeing.
func countValue(values map[string]map[string]*Value, host *fleet.Host, s classify.Settlement) {
	if values[s.Key] == nil {
		values[s.Key] = map[string]*Value{}
	}
	if !s.Want.Present {
		return
	}
	if values[s.Key][s.Want.Value] == nil {
		values[s.Key][s.Want.Value] = &Value{Value: s.Want.Value}
	}
	values[s.Key][s.Want.Value].add(host)
}

func (r *Report) keyOf(name string, values map[string]*Value) Key {
	key := Key{Key: name, Unlabelled: r.Count}
	key.Values = slices.SortedFunc(maps.Values(values), func(a, b *Value) int {
		return cmp.Or(cmp.Compare(b.Agents, a.Agents), cmp.Compare(a.Value, b.Value))
	})
	for _, value := range key.Values {
		key.Unlabelled.Agents -= value.Agents
		key.Unlabelled.Claimable -= value.Claimable
	}
	return key
}
