package pools

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
)

// terms are all that a selector asks of one key.
type terms []labels.Requirement

func (t terms) key() string { return t[0].Key() }

func (t terms) admit(set labels.Set) bool {
	return !slices.ContainsFunc(t, func(term labels.Requirement) bool { return !term.Matches(set) })
}

func (t terms) admitValue(value string) bool { return t.admit(labels.Set{t.key(): value}) }

// named gives the values that the terms name and admit.
func (t terms) named() []string {
	values := sets.New[string]()
	for _, term := range t {
		values.Insert(term.ValuesUnsorted()...)
	}
	return slices.DeleteFunc(sets.List(values), func(value string) bool { return !t.admitValue(value) })
}

// open reports whether the terms admit values that they do not name.
func (t terms) open() bool {
	return !slices.ContainsFunc(t, func(term labels.Requirement) bool {
		return slices.Contains([]selection.Operator{selection.In, selection.Equals, selection.DoubleEquals, selection.DoesNotExist}, term.Operator())
	})
}

func (p *Pool) checkSelector() {
	if p.Illegal != "" {
		p.problemf("InvalidSelector", nil, "its selector is illegal, so it claims nothing: %s", p.Illegal)
	} else if p.UnknownTemplate != "" {
		p.problemf("UnknownTemplate", nil, "its selector is in the Metal3MachineTemplate %s, which was not found, so no host counts as claimable",
			p.UnknownTemplate)
	}
	byKey := map[string]terms{}
	for _, term := range p.Terms() {
		byKey[term.Key()] = append(byKey[term.Key()], term)
	}
	for _, key := range sets.List(sets.KeySet(byKey)) {
		switch t, known := byKey[key], p.words[key]; {
		case !t.open() && len(t.named()) == 0 && !t.admit(nil):
			p.problemf("Contradiction", nil, "no %s can match all of %s", p.Target, p.spell(t...))
		case known == nil:
			p.checkUnknownKey(t)
		case t.open():
			p.checkErrorLabels(t, known)
		default:
			p.checkValues(t, known)
		}
	}
}

func (p *Pool) checkUnknownKey(t terms) {
	effect, hint := "nothing can match", ""
	if nearest := p.words.nearest(t.key(), t.named()); nearest != "" {
		hint = "; did you mean " + nearest + "?"
	}
	if t.admit(nil) {
		// To shut out a label that no host has yet is no mistake, unless it looks like one.
		if effect = "its term shuts nothing out"; hint == "" {
			return
		}
	}
	p.problemf("UnknownKey", nil, "no %s has the key %s and no rule gives it, so %s%s", p.Target, t.key(), effect, hint)
}

func (p *Pool) checkValues(t terms, known *word) {
	absent := slices.DeleteFunc(t.named(), known.values.Has)
	// A computed value may be one that no host has just now, which matters only if the pool can take no other.
	if len(absent) == 0 || (known.computed || len(known.errorValues) == 0) && len(absent) < len(t.named()) {
		return
	}
	subject := "no rule gives and no " + p.Target.String() + " has"
	if known.computed {
		subject = "no rule gives any " + p.Target.String()
	}
	p.problemf("UnknownValue", nil, "%s %s=%s%s", subject, p.words.short(t.key()), strings.Join(absent, " or "), known.others(absent[0]))
}

func (p *Pool) checkErrorLabels(t terms, known *word) {
	admitted := slices.DeleteFunc(sets.List(known.errorValues), func(value string) bool { return !t.admitValue(value) })
	if len(admitted) == 0 {
		return
	}
	var failing []fleet.Ref
	for _, h := range known.failing {
		if p.Selects(h.Host.Host, h.labels) {
			failing = append(failing, h.Ref)
		}
	}
	p.problemf("TakesErrorLabels", failing, "%s also matches a host on which a rule fails (%s; %d now): name the values that it wants, with In",
		p.spell(t...), admitted[0], len(failing))
}

// spell gives some terms with their keys' short names.
func (p *Pool) spell(some ...labels.Requirement) string {
	texts := make([]string, len(some))
	for i, term := range some {
		texts[i] = strings.Replace(term.String(), term.Key(), p.words.short(term.Key()), 1)
	}
	return strings.Join(texts, ", ")
}
