package report

import (
	"fmt"
	"io"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/cli/groups"
	"github.com/agent-classifier/agent-classifier/internal/cli/screen"
)

// The report's own formats.
const (
	CSV  screen.Format = "csv"
	HTML screen.Format = "html"
)

const (
	barLength = 28
	// valueWidth is the least room for a value, so that most keys' charts line up.
	valueWidth = 24

	fewValues = 12
	fewCauses = 10
	fewNames  = 5
)

// Draw implements screen.Result.
func (r *Report) Draw(page *screen.Page) {
	verdict, rest := r.verdict()
	page.Heading(verdict)
	for _, line := range rest {
		page.Prose(line)
	}
	r.Supply.DrawPools(page)
	for _, key := range r.Keys {
		r.drawKey(page, key)
	}
	screen.Section(page, "Odd hosts", r.oddities(), fewCauses, func(g fleet.Group) { drawGroup(page, screen.Yellow, g) })
	groups.DrawHosts(page, "Unclassified:", r.Unclassified, fewNames)
	screen.Section(page, "Failing", r.Failing, fewCauses, func(g fleet.Group) { drawGroup(page, screen.Red, g) })
	groups.DrawHosts(page, "Without an inventory:", r.NoInventory, fewNames)
	if page.Markdown() {
		screen.Section(page, "Warnings", r.Notes, len(r.Notes), func(note string) { page.Line(1, screen.Plain.Text(note)) })
	}
}

// Export implements screen.Exporter.
func (r *Report) Export(out io.Writer, format screen.Format) error {
	if format == CSV {
		return r.writeCSV(out)
	}
	return r.writeHTML(out)
}

func drawGroup(page *screen.Page, style screen.Style, g fleet.Group) {
	page.Line(1, style.Text(fleet.Count(g.Agents)+":"), screen.Plain.Text(g.Text))
	page.Line(2, page.Names(fleet.Shorts(g.Agents), fewNames)...)
}

func (r *Report) drawKey(page *screen.Page, key Key) {
	row := func(name string, text, bar screen.Style, count Count) []screen.Text {
		return []screen.Text{
			text.Text(name), screen.Plain.Number(count.Agents), screen.Green.Number(count.Claimable),
			bar.Bar(count.Agents, r.Agents, barLength),
		}
	}
	var rows [][]screen.Text
	for _, value := range key.Values {
		text, bar := screen.Plain, screen.Cyan
		if classify.IsErrorValue(value.Value) {
			text, bar = screen.Red, screen.Red
		}
		rows = append(rows, row(shownValue(value.Value), text, bar, value.Count))
	}
	if key.Unlabelled.Agents > 0 {
		rows = append(rows, row("(no label)", screen.Faint, screen.Faint, key.Unlabelled))
	}
	header := []string{fmt.Sprintf("%-*s", valueWidth, "VALUE"), r.Noun().Column(), "CLAIMABLE", ""}
	screen.TableSection(page, key.Key, header, rows, fewValues, func(row []screen.Text) []screen.Text { return row })
}
