// Package lint finds the mistakes in a query that make it match every host or none without failing.
// It follows the fields of the inventory and of $host through the query's syntax, never runs it, and keeps
// quiet wherever it loses track of a value.
package lint

import (
	"slices"
	"strings"
	"sync"

	"github.com/itchyny/gojq"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/inventory"
	"github.com/agent-classifier/agent-classifier/internal/query"
)

// The reasons of findings, as a rule's QueryWarnings condition shows them.
const (
	UnknownField = v1beta1.UnknownFieldReason
	UnknownValue = v1beta1.UnknownValueReason
	InvalidQuery = v1beta1.InvalidQueryReason
	UnknownFact  = "UnknownFact"
	OmittedValue = "OmittedValue"
	MissingField = "MissingField"
	TypeMismatch = "TypeMismatch"
	ReadsClock   = "ReadsClock"
	NotBoolean   = v1beta1.NotBooleanReason
)

// Knowledge is what a query is checked against.
type Knowledge struct {
	// Schema is nil where it is not known; no field of the inventory is then refused. With inventory.Metal3Schema(),
	// the advice is for BareMetalHosts.
	Schema *inventory.Schema
	// Anywhere covers every Agent, and InScope those of the rule. Messages draw on InScope alone.
	Anywhere, InScope inventory.Census
	// NeverKnown has the fields of $host that are always null for the rule's target, such as "$host.tpm".
	NeverKnown []string
}

// Finding is one mistake.
type Finding struct {
	Reason string
	// Refuse is set where admission refuses the rule, rather than warn.
	Refuse bool
	// Message is one short line with the cure. It does not change as Agents come and go.
	Message string
	// Offset is the place of the mistake, in bytes from the start of the query.
	Offset int
}

// Query checks a rule's query. It returns a few findings, refusals first and then in the order of
// the text, and none for text that is too long, too intricate or not jq.
func Query(text string, k Knowledge) []Finding { return check(text, k, true) }

// ValueQuery is Query for a valueQuery, whose result need not be a boolean.
func ValueQuery(text string, k Knowledge) []Finding { return check(text, k, false) }

func check(text string, k Knowledge, wantBoolean bool) []Finding {
	if len(text) > query.MaxLength {
		return nil
	}
	parsed, err := gojq.Parse(text)
	if err != nil {
		return nil
	}
	l := newLinter(text, k)
	given := &scope{name: query.HostVariable, value: value{typ: inventory.Object, traced: true, path: inventory.HostRoot}}
	result := l.query(parsed, value{typ: inventory.Object, traced: true}, given)
	if l.fuel < 0 {
		return nil
	}
	if wantBoolean {
		l.requireBoolean(result)
	}
	refusals, warnings := l.unknownValues()
	return append(tidy(slices.Concat(l.unknownFields(), refusals, l.refusals)), tidy(append(l.warnings(), warnings...))...)
}

func tidy(findings []Finding) []Finding {
	return query.FirstFew(findings, func(f Finding) query.Problem { return query.Problem{Message: f.Message, Offset: f.Offset} })
}

// linter is the state of one check.
type linter struct {
	text              string
	schema            *inventory.Schema
	target            target
	neverKnown        []string
	anywhere, inScope func() inventory.Survey

	fuel, depth int
	// trying is positive inside try, where the inventory's fields need not exist, and assigning left of an assignment, where none need.
	trying, assigning int

	doubts   []doubt
	strays   []*stray
	misfits  []misfit
	refusals []Finding
	// fits holds the offsets of the literals that something which they are compared with may match.
	fits map[int]bool
	// meant holds the names that the query marks with ? or mentions as a string, as has("x") does.
	meant map[string]bool
	// found holds the names by which a real field was read: a function may serve several objects.
	found map[token]bool
}

// token is a name at an offset.
type token struct {
	name string
	at   int
}

func newLinter(text string, k Knowledge) *linter {
	return &linter{
		text: text, schema: k.Schema, target: targetOf(k.Schema), neverKnown: k.NeverKnown, fuel: initialFuel,
		anywhere: sync.OnceValue(k.Anywhere.Survey), inScope: sync.OnceValue(k.InScope.Survey),
		meant: map[string]bool{}, found: map[token]bool{}, fits: map[int]bool{},
	}
}

// offset finds a token in the text.
func (l *linter) offset(token string) int {
	if at, found := query.Offset(l.text, token); found {
		return at
	}
	l.fuel -= len(l.text) / 64
	return max(strings.Index(l.text, token), 0)
}
