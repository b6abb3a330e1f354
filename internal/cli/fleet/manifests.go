package fleet

import (
	"cmp"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/cli/files"
	"github.com/agent-classifier/agent-classifier/internal/cli/nodepool"
)

// ObjectError is what is wrong with a file, or with the object of a kind and name in it.
type ObjectError struct {
	Source, Kind, Name string
	Err                error
}

func (p ObjectError) Error() string {
	if p.Kind == "" {
		return p.Err.Error()
	}
	return fmt.Sprintf("%s: %s: %v", p.Source, strings.TrimSpace(p.Kind+" "+p.Name), p.Err)
}

// Manifests are the objects that a user means to apply.
type Manifests struct {
	*Picture

	// Count is the number of rules in the files.
	Count int
	// Written are those that could be read, in their order, even where a later one has the same name.
	Written []*classify.Rule
	// Sources has the file of each.
	Sources map[*classify.Rule]string
	// Problems are the reasons why kubectl or an API server would refuse some.
	Problems []ObjectError
	// Repeats are the rules that replace an earlier one of their name.
	Repeats []ObjectError
	// Ruleless are the paths that hold no rule.
	Ruleless []string
}

// FromManifests reads rules strictly, with any Namespaces and NodePools. One without a namespace takes the given one.
func FromManifests(paths []string, namespace string) *Manifests {
	m := &Manifests{Picture: New(View{Selector: labels.Everything()}), Sources: map[*classify.Rule]string{}}
	for _, path := range paths {
		ruleless, agents := true, false
		unread := files.Read(path, func(source string, object *unstructured.Unstructured) {
			var errs []error
			agents = agents || files.IsAgent(object)
			if files.IsRule(object) {
				ruleless, errs = false, m.addWritten(source, object, namespace)
			} else if err := cmp.Or(nodepool.CheckManifest(object), m.addSurroundings(object, namespace)); err != nil {
				errs = append(errs, err)
			}
			for _, err := range errs {
				m.Problems = append(m.Problems, ObjectError{Source: source, Kind: object.GetKind(), Name: object.GetName(), Err: err})
			}
		}, nil)
		for _, err := range unread {
			m.Problems = append(m.Problems, ObjectError{Source: path, Err: err})
		}
		if ruleless && len(unread) == 0 {
			m.Ruleless = append(m.Ruleless, path)
		}
		if ruleless && agents {
			m.Notef("left out the Agents in %s: they are read only from --agents, which has to come before each path", path)
		}
	}
	return m
}

// Empty reports whether the files hold nothing that bears on labels or on claims.
func (m *Manifests) Empty() bool {
	return len(m.Rules)+len(m.Namespaces) == 0 && m.PoolSet.Empty()
}

func (m *Manifests) addWritten(source string, object *unstructured.Unstructured, namespace string) []error {
	m.Count++
	typed, problems := files.Rule(object)
	if typed == nil {
		return problems
	}
	typed.SetNamespace(cmp.Or(typed.GetNamespace(), namespace))
	typed.SetDeletionTimestamp(nil)
	rule := classify.RuleOf(typed)
	m.Sources[rule] = source
	if earlier, twice := m.Rules[rule.ID()]; twice {
		m.Repeats = append(m.Repeats, ObjectError{Source: source, Kind: rule.Kind(), Name: rule.Name,
			Err: fmt.Errorf("it replaces an earlier rule of this name, in %s", m.Sources[earlier])})
	}
	m.Written, m.Rules[rule.ID()] = append(m.Written, rule), rule
	return problems
}
