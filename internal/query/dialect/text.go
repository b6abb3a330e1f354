package dialect

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/itchyny/gojq"

	"github.com/agent-classifier/agent-classifier/internal/query"
)

// maxRepairs bounds the parses of one query.
const maxRepairs = 16

var (
	continuation = regexp.MustCompile(`\\[\r\n]`)
	tryWord      = regexp.MustCompile(`(?:^|[^\w.$])try\b`)
	questionAlt  = regexp.MustCompile(`\?[\s#]*//`)
)

// endComments ends each comment with its line, as assisted-service does.
func endComments(text string) (string, []query.Problem) {
	code, theirs, first := codeOf(text), []byte(text), -1
	for _, span := range slices.Backward(continuation.FindAllStringIndex(text, -1)) {
		if code[span[0]] == '#' {
			theirs[span[0]], first = ' ', span[0]
		}
	}
	if first < 0 || canonical(string(theirs)) == canonical(text) {
		return text, nil
	}
	return string(theirs), difference(first, "does not continue a comment after a backslash; remove it")
}

func canonical(text string) string {
	if parsed, err := gojq.Parse(text); err == nil {
		return "(" + parsed.String() + ")"
	}
	return ""
}

// enclose parses a text, after rewriting the forms that only assisted-service takes without parentheses.
func enclose(text string) (_ string, _ *gojq.Query, first []query.Problem) {
	for range maxRepairs {
		parsed, err := gojq.Parse(text)
		stop, ok := errors.AsType[*gojq.ParseError](err)
		if !ok {
			return text, parsed, first
		}
		at := max(stop.Offset-len(stop.Token), 0)
		does := "takes `" + stop.Token + "` straight after an operator or `try`, and we do not; write A and (" + stop.Token + " ...)"
		switch stop.Token {
		case "def", "label":
			// A query may follow a binding, and assisted-service takes a `try` just where it takes these two.
			text = text[:at] + " try . catch . as $_ | " + text[at:]
		case "catch":
			text = encloseTry(text[:at]) + text[at:]
			does = "takes `try A as $x | B catch C`, and we do not; write try (A as $x | B) catch C"
		default:
			return "", nil, nil
		}
		if first == nil {
			first = difference(at, does)
		}
	}
	return "", nil, nil
}

// encloseTry turns a text that ends in `try A as $x | B` into one that ends in `try (A as $x | B)`.
func encloseTry(text string) string {
	tries := tryWord.FindAllStringIndex(codeOf(text), -1)
	for i := len(tries) - 1; i >= max(len(tries)-3, 0); i-- {
		at := tries[i][1]
		if body, err := gojq.Parse(text[at:]); err == nil && body.Patterns != nil && body.Left.Term != nil {
			return text[:at] + "(" + text[at:] + ")"
		}
	}
	return text
}

// codeOf fills comments with # and blanks out what strings say, but for what they interpolate.
func codeOf(text string) string {
	code := []byte(strings.Repeat(" ", len(text)))
	var resumes []bool // for each open parenthesis, whether a string goes on after it
	for i, quoted := 0, false; i < len(text); i++ {
		switch b := text[i]; {
		case quoted && strings.HasPrefix(text[i:], `\(`):
			i, quoted, resumes = i+1, false, append(resumes, true)
		case quoted && b == '\\':
			i++
		case b == '"':
			quoted, code[i] = !quoted, b
		case quoted:
		case b == '#':
			for i+1 < len(text) && text[i+1] != '\n' && text[i+1] != '\r' {
				code[i], i = b, i+1
			}
			code[i] = b
		case b == '(':
			code[i], resumes = b, append(resumes, false)
		case b == ')' && len(resumes) > 0:
			code[i], quoted, resumes = b, resumes[len(resumes)-1], resumes[:len(resumes)-1]
		default:
			code[i] = b
		}
	}
	return string(code)
}

// questionMarks checks each `?//`: to assisted-service that is one token, which only parts two patterns.
func (c *checker) questionMarks() {
	for _, span := range questionAlt.FindAllStringIndex(c.code, -1) {
		if joined := span[1]-span[0] == len("?//"); joined != c.partsPatterns[span[0]] {
			c.failsThere = true
			c.found = append(c.found, difference(span[0], "cannot parse this; write `A? // B` with a space, and `?//` between patterns without")...)
		}
	}
}
