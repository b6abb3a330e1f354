package explain

import (
	"strconv"
	"strings"
	"time"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/cli/screen"
)

var (
	yes     = screen.Green.Text("✓")
	no      = screen.Red.Text("✗")
	broken  = screen.Yellow.Text("!")
	skipped = screen.Faint.Text("-")

	verdicts = map[Verdict]struct {
		mark  screen.Text
		words string
	}{
		Match: {yes, "matches"}, NoMatch: {no, "does not match"}, Error: {broken, "fails"},
		NotEvaluated: {skipped, "is not evaluated"}, OutOfScope: {skipped, "is out of scope"},
	}
	causes = map[classify.Cause]string{
		classify.RuleCause: "by a change of the rules or of their scope", classify.HardwareCause: "by a new inventory",
		classify.NameCause: "by a new spec.hostname", classify.PinCause: "by a pin", classify.RepairCause: "to undo another writer's change",
	}
)

// Draw implements screen.Result.
func (e *Explanation) Draw(page *screen.Page) {
	page.Heading(fleet.Shorts([]fleet.Ref{e.Ref})[0]+":", e.verdict()...)
	page.Line(1, screen.Faint.Text(e.Noun()+" "+e.String()))
	if e.NodePool != nil {
		e.NodePool.draw(page)
	}
	for _, key := range e.Keys {
		key.draw(page)
	}
}

func (k Key) draw(page *screen.Page) {
	state := func(value *string) string {
		if value == nil {
			return k.Key + ": no label"
		}
		return k.Key + "=" + *value
	}
	var pending screen.Text
	if now := state(k.Current); now != state(k.Value) {
		pending = screen.Yellow.Text("(not yet written; now " + strings.TrimPrefix(now, k.Key+": ") + ")")
	}
	page.Heading(state(k.Value), pending)
	page.Line(1, screen.Plain.Text(k.Message))
	if c := k.LastChange; c != nil {
		from := "no label"
		if c.From != nil {
			from = strconv.Quote(*c.From)
		}
		page.Line(1, screen.Cyan.Textf("Last changed at %s, from %s, %s.", c.At.Format(time.RFC3339), from, causes[c.Cause]))
	}
	if k.IgnoredPin != "" {
		page.Line(1, screen.Yellow.Text("The pin is ignored: "+k.IgnoredPin+"."))
	}
	for _, rule := range k.Rules {
		rule.draw(page)
	}
}

func (r Opinion) draw(page *screen.Page) {
	label, words := r.Label(), verdicts[r.Verdict].words
	if r.Verdict == Match {
		label = r.LabelKey + "=" + *r.Gives
	}
	about := screen.Faint.Textf("(%s)", label)
	if r.Namespace == "" {
		about = screen.Faint.Textf("(%s, cluster-wide, priority %d)", label, r.Priority)
	}
	// The parts show an error of the query where it arose.
	if r.Detail != "" && !shows(r.Query, r.Detail) {
		words += ": " + r.Detail
	} else if r.Verdict == NoMatch && r.Value != nil {
		words += ": its valueQuery gives null"
	}
	page.Line(1, verdicts[r.Verdict].mark, screen.Bold.Text(r.Name), about, screen.Plain.Text(words))
	if r.Held != nil {
		page.Line(2, screen.Yellow.Text(r.Held.Message))
	}
	switch {
	case r.Query == nil || r.Query.Text == "true":
		drawSteps(page, 2, r.Value)
	case r.Value == nil:
		drawSteps(page, 2, r.Query)
	default:
		drawSteps(page, 2, r.Query)
		page.Line(2, screen.Faint.Text("valueQuery:"))
		drawSteps(page, 3, r.Value)
	}
}

func (c *Claim) draw(page *screen.Page) {
	page.Heading("What " + c.Title() + " asks")
	for _, demand := range c.Demands {
		mark, detail := no, screen.Text{}
		if demand.Met {
			mark = yes
		}
		if demand.Detail != "" {
			detail = screen.Cyan.Textf("  (%s)", demand.Detail)
		}
		page.Line(1, mark, screen.Plain.Text(c.shorten(demand.Text)), detail)
	}
}
