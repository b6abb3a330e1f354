package groups

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/cli/screen"
	"github.com/agent-classifier/agent-classifier/internal/printable"
)

const (
	fewGroups   = 10
	fewModels   = 10
	fewOddities = 10
	fewNames    = 3
)

// Draw implements screen.Result.
func (c *Census) Draw(page *screen.Page) {
	page.Heading(fmt.Sprintf("%s: %s of machine, %s",
		c.noun.Count(c.Agents), printable.Count(len(c.Groups), "kind"), printable.Count(len(c.Outliers), "odd host")))
	shown := fewGroups
	if len(c.Groups) > fewGroups {
		c.drawModels(page)
		shown /= 2
	}
	screen.Section(page, "Kinds", c.Groups, shown, func(g Group) {
		page.Line(1, screen.Cyan.Text(g.Name), screen.Plain.Text("("+fleet.Count(g.Agents)+")"))
		page.Line(2, append([]screen.Text{screen.Plain.Text(g.build.title() + ":")}, screen.Plain.List(g.build.facts())...)...)
		page.Line(2, page.Names(fleet.Shorts(g.Agents), fewNames)...)
	})
	alike := partition(c.Outliers, func(o Outlier) string { return fmt.Sprintf("%s %q", o.Group, o.Differences) })
	screen.Section(page, "Odd hosts", alike, fewOddities, func(outliers []Outlier) {
		page.Line(1, screen.Cyan.Text(outliers[0].Group), screen.Plain.Text("with"), screen.Yellow.Text(strings.Join(outliers[0].Differences, "; ")))
		page.Line(2, page.Names(fleet.Shorts(each(outliers, func(o Outlier) fleet.Ref { return o.Ref })), fewNames)...)
	})
	DrawHosts(page, "Without an inventory:", c.NoInventory, fewNames)
	DrawHosts(page, "With an empty or unreadable hardware report:", c.Waiting, fewNames)
	if len(c.Groups) > 0 {
		page.Gap()
		page.Line(0, screen.Faint.Text("-o rules prints a rule that labels each host with its kind."))
	}
}

// drawModels sums up a fleet that has too many kinds to list.
func (c *Census) drawModels(page *screen.Page) {
	agents := func(groups []Group) (n int) {
		for _, g := range groups {
			n += len(g.Agents) + g.outliers
		}
		return n
	}
	models := partition(c.Groups, func(g Group) string { return g.build.title() })
	slices.SortStableFunc(models, func(a, b []Group) int { return cmp.Compare(agents(b), agents(a)) })
	header := []string{"MODEL", c.noun.Column(), "KINDS", "THREADS", "MEMORY GiB"}
	screen.TableSection(page, "Models", header, models, fewModels, func(groups []Group) []screen.Text {
		return []screen.Text{
			screen.Plain.Text(groups[0].build.title()), screen.Plain.Number(agents(groups)), screen.Plain.Number(len(groups)),
			span(each(groups, func(g Group) float64 { return float64(g.build.threads) })),
			span(each(groups, func(g Group) float64 { return g.build.memory.usual })),
		}
	})
}

// span gives the least and the most of the numbers that are known.
func span(numbers []float64) screen.Text {
	if numbers = slices.DeleteFunc(numbers, func(x float64) bool { return x == 0 }); len(numbers) == 0 {
		return screen.Faint.Text(notKnown)
	}
	return screen.Plain.Text(strings.Join(slices.Compact([]string{number(slices.Min(numbers)), number(slices.Max(numbers))}), "–"))
}

// DrawHosts counts some hosts under a title, and names a few.
func DrawHosts(page *screen.Page, title string, agents []fleet.Ref, few int) {
	if len(agents) > 0 {
		page.Heading(title, screen.Plain.Text(fleet.Count(agents)))
		page.Line(1, page.Names(fleet.Shorts(agents), few)...)
	}
}
