package classify

import (
	"maps"
	"slices"
	"strings"
	"unique"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
)

// Decision settles every key that a rule in scope, a pin or a label of the Agent names, in the order of the keys.
type Decision []Settlement

// Decide gives the labels that a host should carry. The order of the ballots does not matter.
func Decide(host *Host, ballots []Ballot) Decision {
	keys := slices.Grow(slices.Clone(host.Adopted), len(ballots)+len(host.Written)+len(host.Labels))
	for _, ballot := range ballots {
		keys = append(keys, ballot.Rule.Key)
	}
	keys = slices.AppendSeq(keys, maps.Keys(host.Pins))
	for _, key := range host.Written {
		if IsOwnKey(key) && host.Label(key).Present {
			keys = append(keys, key)
		}
	}
	for label := range host.Labels {
		if key, ok := strings.CutPrefix(label, v1beta1.LabelPrefix); ok {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	keys = slices.Compact(keys)

	ballots = slices.Clone(ballots)
	slices.SortStableFunc(ballots, func(a, b Ballot) int { return strings.Compare(a.Rule.Key, b.Rule.Key) })
	decision := make(Decision, len(keys))
	for i, key := range keys {
		var own []Ballot
		for n := 1; n <= len(ballots) && ballots[n-1].Rule.Key == key; n++ {
			own = ballots[:n:n]
		}
		decision[i], ballots = Settle(host, key, own), ballots[len(own):]
	}
	return decision
}

// Key finds the settlement of a key, or nil where nothing names it.
func (d Decision) Key(key string) *Settlement {
	i, found := slices.BinarySearchFunc(d, key, func(s Settlement, key string) int { return strings.Compare(s.Key, key) })
	if !found {
		return nil
	}
	return &d[i]
}

// Changes holds the wanted state of each key that is not yet as it should be.
type Changes map[string]Label

// Changes is what has to be written.
func (d Decision) Changes() Changes {
	changes := Changes{}
	for _, s := range d {
		if s.Want != s.Have {
			changes[s.Key] = s.Want
		}
	}
	return changes
}

// String gives the changes as kubectl label takes them, without the prefix: "gpu- size=large".
func (c Changes) String() string {
	words := make([]string, 0, len(c))
	for _, key := range slices.Sorted(maps.Keys(c)) {
		if c[key].Present {
			words = append(words, key+"="+c[key].Value)
		} else {
			words = append(words, key+"-")
		}
	}
	return strings.Join(words, " ")
}

// Patch gives the changes as a merge patch has them, by full key.
func (c Changes) Patch() map[string]*string {
	patch := make(map[string]*string, len(c))
	for key, label := range c {
		patch[LabelName(key)] = label.OrNil()
	}
	return patch
}

// Apply gives a copy of an Agent's labels with the changes made.
func (c Changes) Apply(set labels.Set) labels.Set {
	result := make(labels.Set, len(set)+len(c))
	maps.Copy(result, set)
	for key, label := range c {
		if label.Present {
			// A fleet repeats the same few long keys.
			result[unique.Make(LabelName(key)).Value()] = label.Value
		} else {
			delete(result, LabelName(key))
		}
	}
	return result
}
