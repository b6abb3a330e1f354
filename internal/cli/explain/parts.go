package explain

import (
	"slices"
	"strings"

	"github.com/agent-classifier/agent-classifier/internal/cli/screen"
	"github.com/agent-classifier/agent-classifier/internal/query/breakdown"
)

var (
	outcomes  = map[breakdown.Outcome]screen.Text{breakdown.Held: yes, breakdown.NotHeld: no, breakdown.Failed: broken}
	operators = map[breakdown.Operator]string{
		breakdown.And: "all of:", breakdown.Or: "any of:", breakdown.Not: "not:", breakdown.If: "by cases:", breakdown.Alternative: "first of:",
	}
)

// shows reports whether the drawing of a part has this cause on one of its leaves.
func shows(part *breakdown.Part, cause string) bool {
	if part == nil {
		return false
	}
	return part.Parts == nil && part.Cause == cause || slices.ContainsFunc(part.Parts, func(inner breakdown.Part) bool { return shows(&inner, cause) })
}

// drawSteps draws a whole query, if there is one. The steps of an if or a // speak for themselves, and get no heading.
func drawSteps(page *screen.Page, depth int, whole *breakdown.Part) {
	switch {
	case whole == nil:
	case whole.Operator == breakdown.If, whole.Operator == breakdown.Alternative:
		for _, step := range whole.Parts {
			drawPart(page, depth, step)
		}
	default:
		drawPart(page, depth, *whole)
	}
}

func drawPart(page *screen.Page, depth int, part breakdown.Part) {
	keyword := screen.Faint.Text(part.Keyword)
	if len(part.Parts) == 0 {
		text := part.Text
		if part.Means != "" {
			text += ", which is " + part.Means
		}
		page.Line(depth, outcomes[part.Outcome], keyword, screen.Plain.Text(text), sight(part))
		return
	}
	page.Line(depth, outcomes[part.Outcome], keyword, screen.Faint.Text(operators[part.Operator]))
	for _, inner := range part.Parts {
		drawPart(page, depth+1, inner)
	}
}

func sight(part breakdown.Part) screen.Text {
	if part.Cause != "" {
		return screen.Yellow.Textf("  (%s)", part.Cause)
	}
	if len(part.Saw) == 0 {
		return screen.Text{}
	}
	values := make([]string, len(part.Saw))
	for i, value := range part.Saw {
		values[i] = value.String()
	}
	return screen.Cyan.Textf("  (got %s)", strings.Join(values, " and "))
}
