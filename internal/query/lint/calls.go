package lint

import (
	"strings"

	"github.com/itchyny/gojq"
)

// function is a definition, or an argument that was passed to one.
type function struct {
	params []string
	body   *gojq.Query
	home   *scope
	active bool
}

func (s *scope) define(def *gojq.FuncDef) *scope {
	inner := &scope{outer: s, name: def.Name}
	inner.function = function{params: def.Args, body: def.Body, home: inner}
	return inner
}

func (l *linter) call(f *gojq.Func, in value, s *scope) value {
	for binding := s; binding != nil; binding = binding.outer {
		l.fuel--
		if binding.name != f.Name || len(binding.params) != len(f.Args) {
			continue
		}
		if binding.body == nil {
			return binding.value
		}
		return l.inline(&binding.function, f.Args, in, s)
	}
	return l.builtin(f, in, s)
}

// inline walks a function's body for one call, unless the call is recursive.
func (l *linter) inline(f *function, args []*gojq.Query, in value, caller *scope) value {
	if f.active {
		return value{}
	}
	s := f.home
	for i, param := range f.params {
		l.fuel--
		name, byValue := strings.CutPrefix(param, "$")
		s = &scope{outer: s, name: name, function: function{body: args[i], home: caller}}
		if byValue {
			s = s.bind(param, l.query(args[i], in, caller))
		}
	}
	f.active = true
	defer func() { f.active = false }()
	return l.query(f.body, in, s)
}
