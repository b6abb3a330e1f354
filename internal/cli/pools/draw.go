package pools

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/cli/screen"
	"github.com/agent-classifier/agent-classifier/internal/printable"
)

// How many of each to show.
const (
	fewPools    = 20
	fewProblems = 8
	fewContests = 5
	fewNames    = 3
)

// Draw implements screen.Result.
func (s *Supply) Draw(page *screen.Page) {
	if s.focused {
		s.Pools[0].draw(page)
	} else {
		page.Heading(s.Verdict())
		s.DrawPools(page)
	}
	screen.Section(page, "Competing for the same hosts", s.Contests, fewContests, func(c Contest) {
		outcome := screen.Plain.Text("Sharing need not cost them any.")
		if c.Short > 0 {
			outcome = screen.Red.Textf("Sharing costs them at least %d.", c.Short)
		}
		page.Line(1, screen.Plain.Textf("%d pools need %d more and can claim %d between them.", len(c.Pools), c.Needed, c.Free), outcome)
		page.Line(2, page.Names(c.Pools, fewContests)...)
	})
	s.drawProblems(page)
	if s.focused {
		screen.Section(page, "Nearest misses", s.Pools[0].missGroups(), fewProblems, func(g fleet.Group) {
			page.Line(1, screen.Plain.Text(fleet.Count(g.Agents)+" "+g.Text))
			page.Line(2, page.Names(fleet.Shorts(g.Agents), fewNames)...)
		})
	}
}

// Noun is what the pools are called.
func (s *Supply) Noun() string {
	if slices.ContainsFunc(s.Pools, func(p Pool) bool { return p.Target != classify.Agents }) {
		return "pool"
	}
	return "NodePool"
}

// Verdict sums up the supply in a sentence.
func (s *Supply) Verdict() string {
	pools := printable.Count(len(s.Pools), s.Noun())
	if s.Unread != "" || s.hidden > 0 {
		pools += " in view"
	}
	short := 0
	for _, pool := range s.Pools {
		short += min(pool.Short, 1)
	}
	switch {
	case len(s.Pools) == 0 && s.Unread != "":
		return "The pools are not known: " + s.Unread + "."
	case len(s.Pools) == 0 && s.hidden > 0 && s.view.Target != "":
		return "No pool takes " + s.view.Target + "s from " + s.view.String() + ". -n and --target choose hosts, and leave out " +
			printable.Count(s.hidden, "pool") + "."
	case len(s.Pools) == 0 && s.hidden > 0:
		return "No pool takes hosts from " + s.view.String() + ". -n chooses hosts, and leaves out " + printable.Count(s.hidden, "pool") + "."
	case len(s.Pools) == 0:
		return "The hub has no NodePool on the Agent platform, and no pool on Metal3."
	case s.Short == 0:
		return "No pool is short, of " + pools + "."
	case short == 0:
		return fmt.Sprintf("%s short: each of %s could be filled, but not all at once.", printable.Count(s.Short, "host"), pools)
	default:
		return fmt.Sprintf("%s short in all: %d of %s cannot be filled.", printable.Count(s.Short, "host"), short, pools)
	}
}

// ByNeed gives the pools with the shortest first.
func (s *Supply) ByNeed() []Pool {
	pools := slices.Clone(s.Pools)
	slices.SortStableFunc(pools, func(a, b Pool) int { return cmp.Or(cmp.Compare(b.Short, a.Short), cmp.Compare(b.needs(), a.needs())) })
	return pools
}

// Selection is the pool's selector, with its keys' short names.
func (p *Pool) Selection() string {
	return cmp.Or(p.spell(p.Terms()...), p.Selector, "any "+p.Target.String())
}

// DrawPools draws the table of pools.
func (s *Supply) DrawPools(page *screen.Page) {
	header := []string{strings.ToUpper(s.Noun()), "WANTED", "CLAIMED", "CLAIMABLE", "SHORT", "SELECTOR"}
	screen.TableSection(page, strings.Replace(s.Noun(), "pool", "Pool", 1)+"s", header, s.ByNeed(), fewPools, func(p Pool) []screen.Text {
		return []screen.Text{
			screen.Plain.Text(p.Title()), screen.Plain.Number(p.Wanted), screen.Plain.Number(p.Claimed), screen.Plain.Number(p.Claimable),
			screen.Red.Number(p.Short), screen.Faint.Text(p.Selection()),
		}
	})
}

func (s *Supply) drawProblems(page *screen.Page) {
	var problems []Problem
	for _, pool := range s.Pools {
		for _, problem := range pool.Problems {
			if !s.focused {
				problem.Message = pool.Title() + ": " + problem.Message
			}
			problems = append(problems, problem)
		}
	}
	screen.Section(page, "Problems", problems, fewProblems, func(problem Problem) {
		page.Line(1, screen.Yellow.Text(problem.Message))
		page.Line(2, page.Names(fleet.Shorts(problem.Agents), fewNames)...)
	})
}

func (p *Pool) draw(page *screen.Page) {
	verdict := "is not short"
	if p.Short > 0 {
		verdict = "is " + printable.Count(p.Short, "host") + " short"
	}
	page.Heading(p.Title()+" "+verdict+":", screen.Plain.Textf("it wants %d, has %d and can claim %d.", p.Wanted, p.Claimed, p.Claimable))
	screen.TableSection(page, "Funnel", []string{"A HOST THAT", "LEFT", "DROPPED"}, p.Funnel, len(p.Funnel), func(step Step) []screen.Text {
		return []screen.Text{screen.Plain.Text(step.Demand), screen.Plain.Number(step.Left), screen.Yellow.Number(step.Dropped)}
	})
}
