package eval

import (
	"errors"
	"fmt"
	"strings"

	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/cli/screen"
	"github.com/agent-classifier/agent-classifier/internal/printable"
)

const (
	fewResults = 20
	barLength  = 12
)

// Draw implements screen.Result.
func (e *Evaluation) Draw(page *screen.Page) {
	if len(e.Results) == 0 {
		page.Heading(e.verdict())
	}
	screen.TableSection(page, e.verdict(), []string{"RESULT", e.noun.Column(), "", "SUCH AS"}, e.Results, fewResults, func(r Result) []screen.Text {
		return []screen.Text{
			r.text(), screen.Plain.Number(r.Count), screen.Cyan.Bar(r.Count, e.evaluated, barLength),
			screen.Faint.Text(fleet.Shorts(r.Agents[:1])[0]),
		}
	})
	if len(e.NoInventory) > 0 {
		page.Gap()
		page.Line(0, screen.Faint.Textf("Not run on %s without an inventory.", e.noun.Count(len(e.NoInventory))))
	}
	if len(e.Waiting) > 0 {
		page.Gap()
		page.Line(0, screen.Faint.Textf("Not run on %s whose $host is not known just now.", e.noun.Count(len(e.Waiting))))
	}
	if page.Wide() {
		e.drawAgents(page)
	}
}

// verdict has what the table may be too short to show: the range of the numbers, and the failures.
func (e *Evaluation) verdict() string {
	text := printable.Count(len(e.Results), "result") + " on " + e.noun.Count(e.evaluated)
	if len(e.numbers) > 1 {
		text += fmt.Sprintf(", from %s to %s", e.numbers[0].Values[0], e.numbers[len(e.numbers)-1].Values[0])
	}
	failed := 0
	for _, r := range e.Results {
		if r.Error != "" {
			failed += r.Count
		}
	}
	if failed > 0 {
		text += fmt.Sprintf("; the query fails on %d", failed)
	}
	return text
}

// drawAgents gives each Agent a line of its own, for grep.
func (e *Evaluation) drawAgents(page *screen.Page) {
	var rows [][]screen.Text
	add := func(agents []fleet.Ref, result screen.Text) {
		for _, name := range fleet.Shorts(agents) {
			rows = append(rows, []screen.Text{screen.Plain.Text(name), result})
		}
	}
	for _, r := range e.Results {
		add(r.Agents, r.text())
	}
	add(e.NoInventory, screen.Faint.Text("(no inventory)"))
	add(e.Waiting, screen.Faint.Text("($host not known)"))
	screen.TableSection(page, e.noun.Title(), []string{strings.TrimSuffix(e.noun.Column(), "S"), "RESULT"}, rows, len(rows), func(row []screen.Text) []screen.Text { return row })
}

func (r Result) text() screen.Text {
	switch {
	case r.Error != "":
		return screen.Red.Text("error: " + r.Error)
	case len(r.Values) == 0:
		return screen.Yellow.Text("(no value)")
	case len(r.Values) == 1:
		return screen.Plain.Text(string(r.Values[0]))
	}
	values := make([]string, len(r.Values))
	for i, value := range r.Values {
		values[i] = string(value)
	}
	return screen.Yellow.Textf("(%d values) %s", len(values), strings.Join(values, ", "))
}

// OnOneAgent is an Evaluation of one host, which people get as jq would print it.
type OnOneAgent Evaluation

// Draw implements screen.Result.
func (e *OnOneAgent) Draw(page *screen.Page) {
	for _, result := range e.Results {
		for _, value := range result.Values {
			page.JSON(value)
		}
	}
}

// Err says why the output is not whole, if so.
func (e *OnOneAgent) Err() error {
	switch {
	case len(e.NoInventory) > 0:
		return fmt.Errorf("the %s %s has no inventory yet, so no query runs on it", e.noun, e.NoInventory[0])
	case len(e.Waiting) > 0:
		return fmt.Errorf("the %s %s waits for its $host: %w", e.noun, e.Waiting[0], e.waits)
	case e.Results[0].Error != "":
		return errors.New(e.Results[0].Error)
	default:
		return nil
	}
}
