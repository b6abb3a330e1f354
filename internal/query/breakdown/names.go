package breakdown

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/itchyny/gojq"
)

// binding is a name that the query has given a meaning, in a chain with the innermost first.
type binding struct {
	outer *binding
	name  string
	// A function has def. A variable that holds all that an expression gave has that, and the scope in which it ran.
	def   *gojq.FuncDef
	value *gojq.Query
	home  scope
}

// argument starts the names that inline makes up.
const argument = "_argument_"

var word = regexp.MustCompile(`[.$]?[A-Za-z_]\w*`)

// names gives every function and variable that some jq may refer to, among other words.
func names(text string) []string { return word.FindAllString(text, -1) }

// bind adds the variables of `left as pattern`.
func (s scope) bind(left *gojq.Query, pattern *gojq.Pattern) *binding {
	if pattern.Name != "" {
		return &binding{outer: s.bindings, name: pattern.Name, value: left, home: s}
	}
	chain := s.bindings
	for _, name := range names(pattern.String()) {
		if name[0] == '$' {
			chain = &binding{outer: chain, name: name}
		}
	}
	return chain
}

// meaning is what a variable or a call stands for.
type meaning struct {
	scope scope
	// body is as it was written, and runnable has the arguments bound before it.
	body, runnable *gojq.Query
}

// definition looks into what a variable or a call stands for.
func (e *explainer) definition(ctx context.Context, part *Part, s scope, q *gojq.Query, m *meaning) {
	if e.runs++; e.runs <= maxRuns {
		e.detail(ctx, part, m.scope, m.runnable)
	}
	switch means := m.body.String(); {
	case part.Parts != nil, part.Means != "":
	case part.isBare(), strings.HasPrefix(means, argument):
		e.leaf(ctx, part, s, q)
	default:
		part.Means = means
	}
}

// resolve gives the meaning of q if that is just a variable or a call of the query's own, and otherwise nil.
func (s scope) resolve(q *gojq.Query) *meaning {
	if q.Term == nil || q.Term.Func == nil || len(q.Term.SuffixList) > 0 || len(q.FuncDefs) > 0 {
		return nil
	}
	call, rebound := q.Term.Func, map[string]bool{}
	for b := s.bindings; b != nil; b = b.outer {
		rebound[b.name] = true
		switch {
		case b.name != call.Name, b.def != nil && len(b.def.Args) != len(call.Args):
		case b.value != nil:
			return &meaning{b.home, b.value, b.value}
		case b.def != nil && !refersTo(b.def, rebound):
			return s.inline(b.def, call.Args)
		default:
			return nil
		}
	}
	return nil
}

// refersTo reports whether a function calls itself, or uses a name that means something else where it is called.
func refersTo(def *gojq.FuncDef, rebound map[string]bool) bool {
	return slices.ContainsFunc(names(def.Body.String()), func(name string) bool {
		return rebound[name] && !slices.Contains(def.Args, name)
	})
}

// inline names all arguments before it binds any parameter, since an argument may use a parameter's name.
func (s scope) inline(def *gojq.FuncDef, args []*gojq.Query) *meaning {
	var named, bound strings.Builder
	for i, param := range def.Args {
		arg := fmt.Sprintf("%s%d_%d", argument, len(s.prefix), i)
		fmt.Fprintf(&named, "def %s: %s; ", arg, args[i])
		fmt.Fprintf(&bound, "def %s: %s; ", strings.TrimPrefix(param, "$"), arg)
		if param[0] == '$' {
			fmt.Fprintf(&bound, "%s as %s | ", arg, param)
		}
	}
	runnable, err := gojq.Parse(named.String() + bound.String() + "(" + def.Body.String() + ")")
	if err != nil {
		return nil
	}
	return &meaning{s, def.Body, runnable}
}
