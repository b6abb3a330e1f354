// Package groups sorts hosts by $host into kinds of machine, names the odd ones, and writes a rule that tells the kinds
// apart. It has no client, and runs no query.
package groups

import (
	"cmp"
	"context"
	"slices"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
)

// Census has each host once: in a group, among the outliers, or in one of the lists of those that cannot be judged.
type Census struct {
	Agents int `json:"agents"`
	// Groups has the largest first.
	Groups []Group `json:"groups"`
	// Outliers are in the order of their groups, with those that differ in the same way together.
	Outliers    []Outlier   `json:"outliers"`
	NoInventory []fleet.Ref `json:"noInventory"`
	// Waiting have an inventory annotation that is empty or unreadable.
	Waiting []fleet.Ref `json:"waiting"`

	// builds are all that were seen, odd or not.
	builds []*build
	noun   fleet.Noun
}

// Group is a kind of machine.
type Group struct {
	// Name is a legal label value, which no other group has.
	Name        string `json:"name"`
	Description string `json:"description"`
	// Hosts are the names of the Agents.
	Hosts  []string    `json:"hosts"`
	Agents []fleet.Ref `json:"agents"`

	build *build
	// outliers counts those that are nearest to it.
	outliers int
}

// Outlier is a host that is nearly of a group.
type Outlier struct {
	fleet.Ref

	Group       string   `json:"group"`
	Differences []string `json:"differences"`
}

// Of takes the census. The order of the hosts does not matter.
func Of(ctx context.Context, hosts []*fleet.Host) (*Census, error) {
	if err := fleet.Describe(ctx, hosts); err != nil {
		return nil, err
	}
	c := &Census{Agents: len(hosts), noun: fleet.NounOf(hosts)}
	described := c.setApart(hosts)
	machines := make([]*machine, len(described))
	err := fleet.EachHost(ctx, described, func(_ context.Context, i int, host *fleet.Host) (err error) {
		machines[i], err = machineOf(host)
		return err
	})
	if err != nil {
		return nil, err
	}
	var kinds []*kind
	for _, family := range partition(machines, func(m *machine) family { return m.family }) {
		builds := buildsOf(family)
		c.builds, kinds = append(c.builds, builds...), append(kinds, kindsOf(builds)...)
	}
	slices.SortStableFunc(kinds, func(a, b *kind) int { return cmp.Compare(len(b.sound), len(a.sound)) })
	name(kinds)
	for _, k := range kinds {
		c.add(k)
	}
	return c, nil
}

// setApart lists the hosts that have no $host, and gives the others in the order of their IDs.
func (c *Census) setApart(hosts []*fleet.Host) (described []*fleet.Host) {
	byID := func(a, b *fleet.Host) int { return classify.CompareIDs(a.ID(), b.ID()) }
	for _, host := range slices.SortedFunc(slices.Values(hosts), byID) {
		switch {
		case host.Inventory == nil:
			c.NoInventory = append(c.NoInventory, host.Ref)
		case host.Hardware == nil:
			c.Waiting = append(c.Waiting, host.Ref)
		default:
			described = append(described, host)
		}
	}
	return described
}

func (c *Census) add(k *kind) {
	group := Group{Name: k.name, Description: k.description(), build: k.build, outliers: len(k.odd)}
	for _, m := range k.sound {
		group.Hosts, group.Agents = append(group.Hosts, m.ref.Name), append(group.Agents, m.ref)
	}
	c.Groups = append(c.Groups, group)
	slices.SortStableFunc(k.odd, func(a, b Outlier) int { return slices.Compare(a.Differences, b.Differences) })
	for _, outlier := range k.odd {
		outlier.Group = k.name
		c.Outliers = append(c.Outliers, outlier)
	}
}

// partition puts the items with the same key together. The parts are in the order of their first items.
func partition[T any, K comparable](items []T, key func(T) K) (parts [][]T) {
	places := map[K]int{}
	for _, item := range items {
		k := key(item)
		place, seen := places[k]
		if !seen {
			place, places[k], parts = len(parts), len(parts), append(parts, nil)
		}
		parts[place] = append(parts[place], item)
	}
	return parts
}
