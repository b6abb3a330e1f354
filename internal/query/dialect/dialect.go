package dialect

import (
	"github.com/itchyny/gojq"

	"github.com/agent-classifier/agent-classifier/internal/query"
)

// Differences gives a few places that the two read differently, each with what assisted-service does and the portable
// spelling. It gives none for a query that compiles for neither.
func Differences(text string) []query.Problem {
	if len(text) > query.MaxLength {
		return nil
	}
	theirs, comment := endComments(text)
	if parsed, err := gojq.Parse(text); err == nil && compiles(parsed) {
		return tidy(append(check(text, parsed).found, comment...))
	}

	theirs, parsed, syntax := enclose(theirs)
	if parsed == nil {
		return nil
	}
	if parsed.Term == nil && parsed.Left == nil {
		parsed.Term = &gojq.Term{Type: gojq.TermTypeIdentity}
		syntax = difference(0, "reads a query with no expression as `.`, which matches no host; write `false`")
	}
	c := check(theirs, parsed)
	if c.failsThere || !compiles(parsed, removedBuiltins()...) {
		return nil
	}
	if syntax != nil { // The checker's offsets are no longer those of the text.
		return tidy(append(comment, syntax...))
	}
	return tidy(append(comment, c.found...))
}

func compiles(parsed *gojq.Query, options ...gojq.CompilerOption) bool {
	defer func() { _ = recover() }() // The sandbox, too, takes a panic for a query that does not compile.
	_, err := gojq.Compile(parsed, options...)
	return err == nil
}

func difference(offset int, does string) []query.Problem {
	return []query.Problem{{Message: "assisted-service " + does, Offset: offset}}
}

func tidy(found []query.Problem) []query.Problem {
	return query.FirstFew(found, func(p query.Problem) query.Problem { return p })
}
