package preview

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/cli/forecast"
	"github.com/agent-classifier/agent-classifier/internal/cli/nodepool"
	"github.com/agent-classifier/agent-classifier/internal/cli/pools"
	"github.com/agent-classifier/agent-classifier/internal/printable"
)

// Pool is a NodePool that would be new, gain or lose claimable candidates, or be more or less short.
type Pool struct {
	nodepool.Pool

	// Before and After count its claimable candidates.
	Before      int         `json:"before"`
	After       int         `json:"after"`
	Gained      []fleet.Ref `json:"gained"`
	Lost        []fleet.Ref `json:"lost"`
	ShortBefore int         `json:"shortBefore"`
	ShortAfter  int         `json:"shortAfter"`
}

// addPools compares the supply of hosts before and after, and objects to any shortage that would grow.
func (p *Preview) addPools(f *forecast.Forecast) {
	before, after := pools.Now(f), pools.Of(f)
	p.poolNoun = after.Noun()
	live := map[string]pools.Pool{}
	for _, pool := range before.Pools {
		live[pool.Title()] = pool
	}
	free := slices.DeleteFunc(slices.Clone(f.Outcomes), func(o forecast.Outcome) bool { return !o.Claimable() && o.ReservedFor() == "" })
	decided := make([]labels.Set, len(free))
	for i, o := range free {
		decided[i] = o.Decided()
	}
	explained := 0
	for _, pool := range after.Pools {
		was, exists := live[pool.Title()]
		if !exists {
			was = pools.Pool{Pool: pool.Pool}
		}
		// Where not all pools could be read, one of the files may be there already.
		created := !exists && before.Unread == ""
		row := Pool{Pool: pool.Pool, ShortBefore: was.Short, ShortAfter: pool.Short}
		for i, o := range free {
			row.count(o.Ref, !created && was.CanClaim(o.Host.Host, o.Labels), pool.CanClaim(o.Host.Host, decided[i]))
		}
		if noteReselection(f, was, pool); created || len(row.Gained)+len(row.Lost) > 0 || row.ShortBefore != row.ShortAfter {
			p.NodePools = append(p.NodePools, row)
		}
		if pool.Short > was.Short {
			explained += pool.Short - was.Short
			p.objectToShortage("the "+pool.Kind+" "+pool.Title(), was.Short, pool.Short,
				fmt.Sprintf("It would want %d, have %d and be able to claim %d.", pool.Wanted, pool.Claimed, pool.Claimable))
		}
	}
	if after.Short-before.Short > explained {
		p.objectToShortage("the "+after.Noun()+"s together", before.Short, after.Short, "Some need the same free hosts; `pools -f` names them.")
	}
	p.objectToUnseen(f)
	noteProblems(f, after, live)
	if p.NodePoolsUnread = after.Unread; len(p.NodePools) > 0 || after.Short > before.Short {
		after.Note(f)
	}
}

// objectToUnseen keeps an edit of a pool from passing only because -n has left out its hosts.
func (p *Preview) objectToUnseen(f *forecast.Forecast) {
	live := f.Before.Pools()
	for _, pool := range f.After.Pools() {
		if pool.AgentNamespace != "" && !f.After.View.Has(pool.AgentNamespace) && !slices.ContainsFunc(live, pool.Same) {
			p.Objections = append(p.Objections, Objection{"PoolNotInView", "the " + pool.Kind + " " + pool.Title() + " changes, and cannot be checked",
				"It takes its hosts from the namespace " + pool.AgentNamespace + ", which -n leaves out."})
		}
	}
}

// noteProblems warns of what is wrong with the selector of a pool that is new, or gets another.
func noteProblems(f *forecast.Forecast, after *pools.Supply, live map[string]pools.Pool) {
	fresh := func(pool pools.Pool) bool {
		was, exists := live[pool.Title()]
		return !exists || was.Selector != pool.Selector
	}
	if !slices.ContainsFunc(after.Pools, fresh) {
		return
	}
	after.Diagnose(f.Rules())
	for _, pool := range after.Pools {
		if fresh(pool) && len(pool.Problems) > 0 {
			f.After.Notef("%s: %s", pool.Title(), pool.Problems[0].Message)
		}
	}
}

// noteReselection warns of what no label shows: HyperShift takes a new selector for a new template of machines.
func noteReselection(f *forecast.Forecast, was, pool pools.Pool) {
	if pool.Target == classify.Agents && was.Selector != pool.Selector && was.Claimed > 0 {
		f.After.Notef("the NodePool %s gets a new selector, which replaces its %s unless its upgradeType is InPlace",
			pool.Title(), printable.Count(was.Claimed, "Machine"))
	}
}

func (p *Preview) objectToShortage(subject string, before, after int, detail string) {
	message := fmt.Sprintf("%s would be %s short", subject, printable.Count(after, "host"))
	if before > 0 {
		message += fmt.Sprintf(", from %d now", before)
	}
	p.Objections = append(p.Objections, Objection{"PoolShort", message, detail})
}

func (p *Pool) count(agent fleet.Ref, before, after bool) {
	if before {
		p.Before++
	}
	if after {
		p.After++
	}
	if before && !after {
		p.Lost = append(p.Lost, agent)
	} else if after && !before {
		p.Gained = append(p.Gained, agent)
	}
}
