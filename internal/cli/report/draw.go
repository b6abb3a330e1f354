package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/cli/screen"
	"github.com/agent-classifier/agent-classifier/internal/printable"
)

const (
	barLength = 28
	// valueWidth is the least room for a value, so that most keys' charts line up.
	valueWidth = 24

	fewValues   = 12
	fewPools    = 20
	fewFailures = 10
	fewNames    = 5
)

// Draw implements screen.Result.
func (r *Report) Draw(page *screen.Page) {
	page.Heading(fmt.Sprintf("%s, %d claimable", printable.Count(r.Agents, "Agent"), r.Claimable))
	if r.Pending > 0 {
		page.Line(0, screen.Yellow.Textf("The labels below are yet to be written on %s.", printable.Count(r.Pending, "Agent")))
	}
	for _, key := range r.Keys {
		r.drawKey(page, key)
	}
	header := []string{"NODEPOOL", "AGENTS", "CLAIMABLE", "SELECTOR"}
	screen.TableSection(page, "NodePools", header, r.NodePools, fewPools, func(pool Pool) []screen.Text {
		return []screen.Text{
			screen.Plain.Text(pool.ID().String()), screen.Plain.Number(pool.Agents), screen.Green.Number(pool.Claimable),
			screen.Faint.Text(cmp.Or(strings.ReplaceAll(pool.Selector, v1beta1.LabelPrefix, "…/"), "(any Agent)")),
		}
	})
	drawHosts(page, "Unclassified", r.Unclassified)
	screen.Section(page, "Failing", r.Failing, fewFailures, func(g fleet.Group) {
		page.Line(1, screen.Red.Text(printable.Count(len(g.Agents), "Agent")+":"), screen.Plain.Text(g.Text))
		page.Line(2, page.Names(fleet.Shorts(g.Agents), fewNames)...)
	})
	drawHosts(page, "Without an inventory", r.NoInventory)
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
		rows = append(rows, row(cmp.Or(value.Value, `""`), text, bar, value.Count))
	}
	if key.Unlabelled.Agents > 0 {
		rows = append(rows, row("(no label)", screen.Faint, screen.Faint, key.Unlabelled))
	}
	header := []string{fmt.Sprintf("%-*s", valueWidth, "VALUE"), "AGENTS", "CLAIMABLE", ""}
	screen.TableSection(page, key.Key, header, rows, fewValues, func(row []screen.Text) []screen.Text { return row })
}

func drawHosts(page *screen.Page, title string, agents []fleet.Ref) {
	if len(agents) > 0 {
		page.Heading(title+":", screen.Plain.Text(printable.Count(len(agents), "Agent")))
		page.Line(1, page.Names(fleet.Shorts(agents), fewNames)...)
	}
}
