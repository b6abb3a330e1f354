// Package report sums up a forecast: the fleet at a glance. It decides nothing.
package report

import (
	"context"
	"maps"
	"slices"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/cli/forecast"
	"github.com/agent-classifier/agent-classifier/internal/cli/groups"
	"github.com/agent-classifier/agent-classifier/internal/cli/nodepool"
	"github.com/agent-classifier/agent-classifier/internal/cli/pools"
)

// Report counts the labels that the rules give, whether or not they have been written yet.
type Report struct {
	Count

	Claimed int `json:"claimed"`
	// Pending counts the Agents whose labels are not yet those.
	Pending   int    `json:"pending"`
	Keys      []Key  `json:"keys"`
	NodePools []Pool `json:"nodePools,omitempty"`
	// Supply is as `pools` has it, and Outliers as `groups` has them.
	Supply   *pools.Supply    `json:"supply"`
	Groups   []Group          `json:"groups"`
	Outliers []groups.Outlier `json:"outliers"`
	// Unclassified Agents have an inventory, but get no label.
	Unclassified []fleet.Ref `json:"unclassified"`
	// Failing has a group for each rule and cause.
	Failing     []fleet.Group `json:"failing"`
	NoInventory []fleet.Ref   `json:"noInventory"`
	Notes       []string      `json:"notes,omitempty"`

	forecast *forecast.Forecast
	census   *groups.Census
}

// Count is a number of Agents, and how many of them a NodePool could take now.
type Count struct {
	Agents    int `json:"agents"`
	Claimable int `json:"claimable"`
}

func (c *Count) add(host *fleet.Host) {
	c.Agents++
	if host.Claimable() {
		c.Claimable++
	}
}

// Pool counts the Agents that a NodePool selects by the labels that the rules give.
type Pool struct {
	nodepool.Pool
	Count

	// Candidates are the claimable ones.
	Candidates []fleet.Ref `json:"candidates"`
}

// Of reads a forecast that has been run.
func Of(ctx context.Context, f *forecast.Forecast) (*Report, error) {
	census, err := groups.Of(ctx, f.After.Hosts)
	if err != nil {
		return nil, err
	}
	r := &Report{Supply: pools.Of(f), Groups: groupsOf(census), Outliers: census.Outliers, forecast: f, census: census}
	r.Supply.Diagnose(f.Rules())
	r.Supply.Note(f)
	noteIdleSpecs(f)
	if f.After.Noun == fleet.AnyHost {
		f.After.Notef("a machine that is both an Agent and a BareMetalHost counts twice here: --target chooses one kind")
	}
	for _, pool := range f.Pools() {
		r.NodePools = append(r.NodePools, Pool{Pool: pool})
	}
	values, failing := map[string]map[string]*Value{}, fleet.Groups{}
	for _, o := range f.Outcomes {
		r.take(o)
		for _, s := range o.Decision {
			countValue(values, o.Host, s)
			noteFailures(failing, o.Ref, s)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		r.Keys = append(r.Keys, r.keyOf(key, values[key]))
	}
	r.Failing, r.Notes = failing.Sorted(), f.After.Notes
	return r, nil
}

// noteIdleSpecs names the specs that no chart can show, as they are in no Agent's decision.
func noteIdleSpecs(f *forecast.Forecast) {
	for _, rule := range f.Rules().All() {
		if hold := fleet.HoldOf(rule); hold != nil && len(f.Faults(rule)) == 0 {
			f.After.Notef("the latest spec of %s is held (%s), so these labels are not from it", rule.Title(), hold.Reason)
		}
		for _, fault := range f.Faults(rule) {
			f.After.Notef("%s gives no label: %s", rule.Title(), fault)
		}
	}
}

func (r *Report) take(o forecast.Outcome) {
	r.add(o.Host)
	if o.Claimed() {
		r.Claimed++
	}
	if o.Inventory == nil {
		r.NoInventory = append(r.NoInventory, o.Ref)
	} else if !slices.ContainsFunc(o.Decision, func(s classify.Settlement) bool { return s.Want.Present }) {
		r.Unclassified = append(r.Unclassified, o.Ref)
	}
	decided := o.Decided()
	if !maps.Equal(decided, o.Labels) {
		r.Pending++
	}
	for i := range r.NodePools {
		if pool := &r.NodePools[i]; pool.Selects(o.Host.Host, decided) {
			if pool.add(o.Host); pool.CanClaim(o.Host.Host, decided) {
				pool.Candidates = append(pool.Candidates, o.Ref)
			}
		}
	}
}

func noteFailures(failing fleet.Groups, agent fleet.Ref, s classify.Settlement) {
	for _, b := range s.Ballots {
		if b.Verdict.Fails() {
			failing.Add(b.Rule.Title()+": "+b.Verdict.Why(), agent)
		}
	}
	if s.Ground != classify.ByRule && classify.IsErrorValue(s.Want.Value) {
		failing.Add("labelled "+s.Key+"="+s.Want.Value, agent)
	}
}

// Noun is what the hosts are called.
func (r *Report) Noun() fleet.Noun { return r.forecast.After.Noun }
