package sandbox

import (
	"errors"
	"fmt"
	"regexp"
	"sort"
	"strings"

	"github.com/itchyny/gojq"

	"github.com/agent-classifier/agent-classifier/internal/printable"
	"github.com/agent-classifier/agent-classifier/internal/query"
)

type source struct {
	language query.Language
	text     string
}

// compiled is a query's code, or else its problem.
type compiled struct {
	source

	code    *gojq.Code
	problem query.Problem
}

// codeCache keeps compiled queries, and starts afresh when it is full.
type codeCache struct {
	bySource map[source]*compiled
	weight   int
}

func (c *codeCache) get(s source) *compiled {
	// Code grows with the text, on top of the builtins that it draws in.
	const baseWeight, maxWeight = 128, 512 << 10
	if q, ok := c.bySource[s]; ok {
		return q
	}
	if c.bySource == nil || c.weight > maxWeight {
		*c = codeCache{bySource: map[source]*compiled{}}
	}
	q := &compiled{source: s}
	q.compile()
	c.bySource[s] = q
	c.weight += baseWeight + len(s.text)
	return q
}

func (q *compiled) compile() {
	defer func() {
		if r := recover(); r != nil {
			q.problem = query.Problem{Message: panicError(r).Error()}
		}
	}()
	var err error
	if len(q.text) > query.MaxLength {
		q.problem = query.Problem{Message: fmt.Sprintf("the query is longer than %d bytes", query.MaxLength), Offset: query.MaxLength}
	} else if q.code, err = compile(q.text, q.language.Options()...); err != nil {
		q.problem = q.locate(err)
	}
}

// compile gives the code no environment, input or modules: gojq has none unless asked.
func compile(text string, options ...gojq.CompilerOption) (*gojq.Code, error) {
	parsed, err := gojq.Parse(text)
	if err != nil {
		return nil, err
	}
	return gojq.Compile(parsed, options...)
}

var undefined = regexp.MustCompile(`^(?:\w+ not defined: (\$?[\w:]+)|(input)\(s\))`)

// locate finds the place of an error from compile.
func (s source) locate(err error) query.Problem {
	if syntax, ok := errors.AsType[*gojq.ParseError](err); ok {
		return locateSyntax(s.text, syntax)
	}
	problem := query.Problem{Message: err.Error()}
	if match := undefined.FindStringSubmatch(problem.Message); match != nil {
		name := regexp.QuoteMeta(match[1])
		if match[2] != "" {
			name = "inputs?"
		}
		problem.Offset = s.locateUse(name, problem.Message)
		if s.language == query.Plain && (match[1] == query.HostVariable || match[1] == query.InCIDR) {
			problem.Message = "assisted-service has no " + match[1] + ", and runs every AgentClassification too: make this rule a ClusterAgentClassification"
		}
	}
	return problem
}

func locateSyntax(text string, err *gojq.ParseError) query.Problem {
	read := printable.Before(text, err.Offset)
	if before, ok := strings.CutSuffix(read, err.Token); ok && err.Token != "" {
		return query.Problem{Message: err.Error(), Offset: len(before)}
	}
	read = strings.TrimRight(read, " \t\r\n")
	return query.Problem{Message: fmt.Sprintf("%v after `%s`", err, printable.Tail(read, 30)), Offset: len(read)}
}

// locateUse finds which use of a name the compiler complains of, as gojq keeps
// no positions. The name may also be in strings, fields and scopes that define
// it. So this swaps its later uses for a name that is defined, and looks for the
// first use that has to stay for the complaint to stay.
func (s source) locateUse(name, complaint string) int {
	const standIn, maxArity = "_stand_in", 30
	text, replacement := s.text, standIn
	if strings.HasPrefix(name, `\$`) {
		replacement = "$ENV"
	} else {
		name = `\b` + name
	}
	pattern := regexp.MustCompile(name + `\b`)
	uses := pattern.FindAllStringIndex(text, -1)
	if len(uses) == 0 {
		return 0
	}
	first := sort.Search(len(uses)-1, func(i int) bool {
		kept := uses[i][1]
		_, err := compile(text[:kept]+pattern.ReplaceAllLiteralString(text[kept:], replacement),
			append(s.language.Options(), gojq.WithFunction(standIn, 0, maxArity, func(v any, _ []any) any { return v }))...)
		return err != nil && err.Error() == complaint
	})
	return uses[first][0]
}
