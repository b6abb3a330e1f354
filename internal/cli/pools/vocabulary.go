package pools

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/classify"
)

// vocabulary is the labels that the hosts of a namespace have or could get, by their full keys.
type vocabulary map[string]*word

type word struct {
	values, errorValues sets.Set[string]
	// computed says that a rule may give further values.
	computed bool
	// failing are the hosts that have an error label.
	failing []host
}

// vocabularyOf takes the empty namespace for all.
func vocabularyOf(target classify.Target, namespace string, rules *classify.RuleSet, hosts []host) vocabulary {
	v := vocabulary{}
	for _, rule := range rules.All() {
		if rule.Deleting || rule.Target != target || namespace != "" && !rule.ClusterWide() && rule.Namespace != namespace {
			continue
		}
		w := v.add(classify.LabelName(rule.Key))
		if w.errorValues.Insert(rule.ErrorValue()); rule.Computed() {
			w.computed = true
		} else {
			w.values.Insert(rule.Value)
		}
	}
	for _, h := range hosts {
		if h.Target == target && (namespace == "" || h.Namespace == namespace) {
			v.addHost(h)
		}
	}
	return v
}

func (v vocabulary) addHost(h host) {
	for key, value := range h.decided {
		v.add(key).values.Insert(value)
	}
	for key, value := range h.labels {
		w := v.add(key)
		if w.values.Insert(value); classify.IsErrorValue(value) {
			w.errorValues.Insert(value)
			w.failing = append(w.failing, h)
		}
	}
}

func (v vocabulary) add(key string) *word {
	if v[key] == nil {
		v[key] = &word{values: sets.New[string](), errorValues: sets.New[string]()}
	}
	return v[key]
}

// short drops the product's prefix. A key that would then look like another, but has no prefix, is put in quotes.
func (v vocabulary) short(key string) string {
	if v[v1beta1.LabelPrefix+key] != nil {
		return strconv.Quote(key)
	}
	return strings.TrimPrefix(key, v1beta1.LabelPrefix)
}

// nearest gives the key that was likely meant, if any: one whose name is the same or nearly, under whichever prefix.
// Of two that are as near, it takes one that has a wanted value.
func (v vocabulary) nearest(key string, wanted []string) string {
	name := path.Base(key)
	near := slices.DeleteFunc(sets.List(sets.KeySet(v)), func(known string) bool { return slips(name, path.Base(known)) > len(name)/2 })
	if len(near) == 0 {
		return ""
	}
	had := func(known string) int { return v[known].values.Intersection(sets.New(wanted...)).Len() }
	return slices.MinFunc(near, func(a, b string) int {
		return cmp.Or(cmp.Compare(slips(name, path.Base(a)), slips(name, path.Base(b))), cmp.Compare(had(b), had(a)), cmp.Compare(slips(key, a), slips(key, b)))
	})
}

// others ends a sentence with the values that there are, those nearest to a wanted one first.
func (w *word) others(wanted string) string {
	const few = 5
	values := sets.List(w.values.Difference(w.errorValues))
	if len(values) == 0 {
		return ""
	}
	distance := make(map[string]int, len(values))
	for _, value := range values {
		distance[value] = slips(wanted, value)
	}
	slices.SortStableFunc(values, func(a, b string) int { return cmp.Compare(distance[a], distance[b]) })
	if len(values) > few {
		values = append(values[:few], fmt.Sprintf("and %d more", len(values)-few))
	}
	return "; its values are " + strings.Join(values, ", ")
}

func slips(a, b string) int {
	return levenshtein.ComputeDistance(strings.ToLower(a), strings.ToLower(b))
}
