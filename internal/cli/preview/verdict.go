package preview

import (
	"fmt"

	"github.com/agent-classifier/agent-classifier/internal/cli/screen"
	"github.com/agent-classifier/agent-classifier/internal/printable"
)

// drawVerdict gives the gate's outcome if there is a gate, the size of the change, and the objections.
func (p *Preview) drawVerdict(page *screen.Page) {
	switch {
	case p.Gate != nil && p.Gate.Passed:
		p.drawSummary(page, "Passed. ")
		if p.NodePoolsUnread != "" {
			page.Line(1, screen.Faint.Text("Not all pools could be checked: "+p.NodePoolsUnread+"."))
		}
	case p.Gate != nil:
		p.drawSummary(page, "Failed. ")
	case len(p.Objections) > 0:
		p.drawSummary(page, printable.Count(len(p.Objections), "objection")+". ")
	default:
		p.drawSummary(page, "")
	}
	screen.Section(page, "Objections", p.Objections, fewProblems, func(o Objection) {
		page.Line(1, screen.Red.Text(o.Message))
		if o.Detail != "" {
			page.Line(2, screen.Plain.Text(o.Detail))
		}
	})
}

func (p *Preview) drawSummary(page *screen.Page, verdict string) {
	s := p.Summary
	if s.ChangedAgents == 0 {
		page.Heading(verdict + "No label would change on " + p.noun.Count(s.Agents) + ".")
		return
	}
	page.Heading(fmt.Sprintf("%s%d of %s would change:", verdict, s.ChangedAgents, p.noun.Count(s.Agents)),
		screen.Plain.Textf("%s gained, %d lost, %d changed", printable.Count(s.Labels.Gained, "label"), s.Labels.Lost, s.Labels.Changed))
}
