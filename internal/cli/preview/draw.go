package preview

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/cli/forecast"
	"github.com/agent-classifier/agent-classifier/internal/cli/screen"
)

// maxComment is within the 65,536 characters that GitHub allows a comment.
const maxComment = 60_000

// How many of each to show.
const (
	fewRules    = 40
	fewAgents   = 10
	fewProblems = 10
	fewPools    = 20
	fewChanges  = 8
	fewNames    = 3
)

var actionStyles = map[forecast.Action]screen.Style{
	forecast.Live: screen.Faint, forecast.Unchanged: screen.Faint,
	forecast.Create: screen.Green, forecast.Update: screen.Yellow, forecast.Delete: screen.Red,
}

// Draw implements screen.Result. What matters most comes first, since a comment may be cut short.
func (p *Preview) Draw(page *screen.Page) {
	if page.Markdown() {
		page.Limit(maxComment)
	}
	p.drawVerdict(page)
	if page.Markdown() {
		screen.Section(page, "Warnings", p.Notes, fewProblems, func(note string) { page.Line(1, screen.Plain.Text(note)) })
	}
	p.drawRules(page)
	p.drawPools(page)
	p.drawProblems(page)
	p.drawHolds(page)
	p.drawAgents(page)
}

func (p *Preview) drawAgents(page *screen.Page) {
	changed := slices.DeleteFunc(slices.Clone(p.Agents), func(a Agent) bool { return len(a.Changes) == 0 })
	screen.Section(page, p.noun.Title(), changed, fewAgents, func(agent Agent) {
		line := []screen.Text{screen.Plain.Text(fleet.Shorts([]fleet.Ref{agent.Ref})[0])}
		for i, change := range agent.Changes {
			if i == fewChanges && !page.Wide() {
				line = append(line, screen.Faint.Textf("and %d more", len(agent.Changes)-i))
				break
			}
			line = append(line, change.text())
		}
		page.Line(1, line...)
	})
}

func (c Change) text() screen.Text {
	switch {
	case c.To == nil:
		return screen.Red.Textf("-%s=%s", c.Key, *c.From)
	case c.From != nil:
		return screen.Yellow.Textf("~%s=%s→%s", c.Key, *c.From, *c.To)
	case classify.IsErrorValue(*c.To):
		return screen.Yellow.Textf("+%s=%s", c.Key, *c.To)
	default:
		return screen.Green.Textf("+%s=%s", c.Key, *c.To)
	}
}

// drawRules shows the rules that the files touch, and the live ones whose labels change. Those with an effect come first.
func (p *Preview) drawRules(page *screen.Page) {
	var busy, idle []*Row
	for _, r := range p.Rules {
		if r.Moves != (classify.Moves{}) {
			busy = append(busy, r)
		} else if r.Action != forecast.Live {
			idle = append(idle, r)
		}
	}
	rules := slices.Concat(busy, idle)
	scattered := slices.ContainsFunc(rules, func(r *Row) bool { return r.Namespace != rules[0].Namespace })
	header := []string{"RULE", "LABEL", "ACTION", "MATCH", "GAIN", "LOSE", "CHANGE", "FAIL"}
	screen.TableSection(page, "Rules", header, rules, fewRules, func(r *Row) []screen.Text {
		name := r.Name
		if scattered {
			name = r.title
		}
		return []screen.Text{
			screen.Plain.Text(name), screen.Plain.Text(r.Label()), actionStyles[r.Action].Text(string(r.Action)),
			screen.Plain.Number(r.Matched), screen.Green.Number(r.Gained), screen.Red.Number(r.Lost),
			screen.Yellow.Number(r.Changed), screen.Red.Number(r.Failed),
		}
	})
}

func (p *Preview) drawProblems(page *screen.Page) {
	var errors, ties, conflicts []fleet.Group
	for _, r := range p.Rules {
		for _, fault := range r.Faults {
			errors = append(errors, fleet.Group{Text: r.title + " gives no label: " + fault})
		}
		errors = append(errors, retold(r.Errors, r.title, "%s fails on %s: %s")...)
		errors = append(errors, retold(r.NotBoolean, r.title, "%s cannot match on %s: %s")...)
		ties = append(ties, retold(r.Ties, r.title, "%s ties on %s with %s, whose name comes first and wins")...)
		conflicts = append(conflicts, retold(r.Conflicts, r.title, "%s leaves %s with %s")...)
	}
	draw := func(g fleet.Group) {
		page.Line(1, screen.Plain.Text(g.Text))
		page.Line(2, page.Names(fleet.Shorts(g.Agents), fewNames)...)
	}
	screen.Section(page, "Errors", errors, fewProblems, draw)
	screen.Section(page, "Ties", ties, fewProblems, draw)
	screen.Section(page, "Values that someone else has set", conflicts, fewProblems, draw)
}

// drawHolds shows the live rules that are held. Those of the files are objections.
func (p *Preview) drawHolds(page *screen.Page) {
	held := slices.DeleteFunc(slices.Clone(p.Rules), func(r *Row) bool { return r.Held == nil || r.Action != forecast.Live })
	screen.Section(page, "Held", held, fewProblems, func(r *Row) {
		page.Line(1, screen.Yellow.Text(r.Held.Reason+":"), screen.Plain.Text(r.Held.Message))
	})
}

// retold gives each group a sentence for its text, from a format that takes the rule, the Agents' count and the text.
func retold(groups []fleet.Group, rule, format string) []fleet.Group {
	groups = slices.Clone(groups)
	for i, g := range groups {
		groups[i].Text = fmt.Sprintf(format, rule, fleet.Count(g.Agents), g.Text)
	}
	return groups
}

func (p *Preview) drawPools(page *screen.Page) {
	header := []string{strings.ToUpper(p.poolNoun), "BEFORE", "AFTER", "GAIN", "LOSE", "SHORT"}
	screen.TableSection(page, "Claimable candidates of "+p.poolNoun+"s", header, p.NodePools, fewPools, func(pool Pool) []screen.Text {
		return []screen.Text{
			screen.Plain.Text(pool.Title()), screen.Plain.Number(pool.Before), screen.Plain.Number(pool.After),
			screen.Green.Number(len(pool.Gained)), screen.Red.Number(len(pool.Lost)), screen.Red.Number(pool.ShortAfter),
		}
	})
}
