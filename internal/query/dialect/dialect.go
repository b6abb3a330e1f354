package dialect

import (
	"cmp"
	"slices"

	"github.com/itchyny/gojq"

	"github.com/agent-classifier/agent-classifier/internal/query"
)

const maxDifferences = 5

// Difference is one place that the two read differently.
type Difference struct {
	// Message is one short line: what assisted-service does, and the portable spelling.
	Message string
	// Offset is the place, in bytes from the start of the query.
	Offset int
}

// Differences gives a few differences in the order of the text, and none for a query that compiles for neither.
func Differences(text string) []Difference {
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

func difference(offset int, does string) []Difference {
	return []Difference{{Message: "assisted-service " + does, Offset: offset}}
}

func tidy(found []Difference) (kept []Difference) {
	slices.SortStableFunc(found, func(a, b Difference) int { return cmp.Compare(a.Offset, b.Offset) })
	for _, d := range found {
		if len(kept) < maxDifferences && !slices.ContainsFunc(kept, func(k Difference) bool { return k.Message == d.Message }) {
			kept = append(kept, d)
		}
	}
	return kept
}
