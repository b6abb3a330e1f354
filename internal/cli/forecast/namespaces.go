package forecast

import (
	"maps"
	"slices"

	"github.com/agent-classifier/agent-classifier/internal/classify"
)

// noteNamespaces says where a Namespace of the manifests is out of view, or is taken to lose a label that a selector reads.
func (f *Forecast) noteNamespaces() {
	for _, name := range slices.Sorted(maps.Keys(f.manifests.Namespaces)) {
		if !f.After.View.Has(name) {
			f.After.Notef("left out the files' Namespace %s, since only %s is in view", name, f.After.View)
			continue
		}
		for _, rule := range f.Rules().In(classify.Everywhere) {
			terms, _ := rule.NamespaceSelector.Requirements()
			for _, term := range terms {
				if f.Before.Namespaces[name].Has(term.Key()) && !f.After.Namespaces[name].Has(term.Key()) {
					f.After.Notef("the Namespace %s is taken to lose the label %s, which its manifest lacks", name, term.Key())
				}
			}
		}
	}
}
