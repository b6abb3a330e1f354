package report

import (
	"fmt"
	"html/template"
	"slices"
	"strings"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/printable"
)

// These bound the lists on the page, since every host can be of its own kind, or fail in its own words.
const (
	manyCauses = 200
	manyKinds  = 30
)

// document is what the page shows.
type document struct {
	*Report

	View, Verdict string
	Summary       []string
	Kinds         []Group
	Oddities      []fleet.Group
	MoreOddities  int
	Troubles      []fleet.Group
	Hosts         []packedColumn

	Policy string
	Style  template.CSS
	Script template.JS
}

func documentOf(r *Report) *document {
	d := &document{Report: r, View: r.forecast.After.View.String(), Kinds: r.Groups[:min(len(r.Groups), manyKinds)]}
	d.Oddities = r.oddities()
	d.MoreOddities = max(len(d.Oddities)-manyCauses, 0)
	d.Oddities = d.Oddities[:len(d.Oddities)-d.MoreOddities]
	d.Verdict, d.Summary = r.verdict()
	d.Troubles = slices.DeleteFunc(slices.Concat(bounded(r.Failing), []fleet.Group{
		{Text: "No rule gives a label", Agents: r.Unclassified}, {Text: "No inventory", Agents: r.NoInventory},
		{Text: "An empty or unreadable hardware report", Agents: r.census.Waiting},
	}), func(g fleet.Group) bool { return len(g.Agents) == 0 })
	return d
}

// bounded puts the rarest causes together.
func bounded(causes []fleet.Group) []fleet.Group {
	if len(causes) <= manyCauses {
		return causes
	}
	rest := fleet.Group{Text: printable.Count(len(causes)-manyCauses, "more cause") + " (report -o wide lists all)"}
	seen := map[fleet.Ref]bool{}
	for _, cause := range causes[manyCauses:] {
		for _, agent := range cause.Agents {
			if !seen[agent] {
				seen[agent], rest.Agents = true, append(rest.Agents, agent)
			}
		}
	}
	return append(causes[:manyCauses:manyCauses], rest)
}

// share is a count, with the whole that its bar is drawn against.
type share struct {
	Count

	Whole int
}

// shareOf holds a count against the largest of its key.
func shareOf(key Key, count Count) share {
	s := share{Count: count, Whole: key.Unlabelled.Agents}
	if len(key.Values) > 0 {
		s.Whole = max(s.Whole, key.Values[0].Agents)
	}
	return s
}

var helpers = template.FuncMap{
	"text":      func(s string) string { return printable.Line(s, maxText) },
	"percent":   func(part, whole int) string { return fmt.Sprintf("%.2f%%", 100*float64(part)/float64(max(whole, 1))) },
	"sum":       func(a, b int) int { return a + b },
	"commonest": func(values []*Value) []*Value { return values[:min(len(values), fewValues)] },
	"isError":   classify.IsErrorValue,
	"share":     shareOf,
	"column":    columnName,
	"value":     shownValue,
	"names": func(agents []fleet.Ref) string {
		names := printable.Line(strings.Join(fleet.Shorts(agents[:min(len(agents), fewNames)]), ", "), maxText)
		if len(agents) > fewNames {
			names += fmt.Sprintf(" and %d more", len(agents)-fewNames)
		}
		return names
	},
}
