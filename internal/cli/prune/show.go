package prune

import (
	"io"
	"maps"
	"path"
	"slices"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/cli/screen"
	"github.com/agent-classifier/agent-classifier/internal/printable"
)

// Show prints the plan: each rule, and each label with the number of Agents that lose it.
func (p *Plan) Show(out io.Writer) error {
	page := screen.NewPage(out, screen.Wide)
	if p.Empty() {
		page.Line(0, screen.Plain.Text("Nothing to prune."))
	}
	if len(p.rules) > 0 {
		page.Heading("Release the finalizer of " + printable.Count(len(p.rules), "rule"))
	}
	for _, object := range p.rules {
		rule, remark := classify.RuleOf(object), ""
		if rule.Deleting {
			remark = "(its deletion then finishes)"
		}
		page.Line(1, screen.Plain.Text(rule.Kind()), screen.Plain.Text(path.Join(rule.Namespace, rule.Name)), screen.Yellow.Text(remark))
	}
	for target := range classify.Targets {
		showLosses(page, target, slices.DeleteFunc(slices.Clone(p.hosts), func(host *classify.Host) bool { return host.Target != target }))
	}
	return page.Flush()
}

func showLosses(page *screen.Page, target classify.Target, hosts []*classify.Host) {
	if len(hosts) > 0 {
		page.Heading("Remove labels and records from " + target.Count(len(hosts)))
	}
	losers := map[string]int{}
	for _, host := range hosts {
		for key := range removals(host) {
			losers[classify.LabelName(key)+"="+host.Label(key).Value]++
		}
	}
	for _, label := range slices.Sorted(maps.Keys(losers)) {
		page.Line(1, screen.Red.Text(label), screen.Plain.Text("from "+target.Count(losers[label])))
	}
}
