package forecast

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agent-classifier/agent-classifier/internal/cli/nodepool"
)

// Pools are the NodePools that could take Agents in view.
func (f *Forecast) Pools() []nodepool.Pool { return f.After.PoolsInView() }

// Showing notes what is not known about a pool that goes into a result.
func (f *Forecast) Showing(pool nodepool.Pool) {
	if pool.AgentNamespace == "" {
		f.After.Notef("a NodePool whose HostedCluster is not known is taken to claim from any namespace")
	}
}

// FindPool gives the NodePool with a name or a namespace/name, whether or not its Agents are in view.
func (f *Forecast) FindPool(name string) (nodepool.Pool, error) {
	const shown = 5
	var found nodepool.Pool
	var titles []string
	for _, pool := range f.After.Pools() {
		if slices.Contains([]string{pool.Name, pool.Title(), strings.TrimPrefix(pool.Title(), pool.Namespace+"/")}, name) {
			found, titles = pool, append(titles, pool.Title())
		}
	}
	switch unread := f.After.PoolsUnread(); {
	case len(titles) > 1:
		return found, fmt.Errorf("several pools are named %q: choose one of %s", name, strings.Join(titles[:min(len(titles), shown)], ", "))
	case len(titles) == 1:
		return found, nil
	case unread != "":
		return found, fmt.Errorf("the pool %q is not known: %s", name, unread)
	default:
		return found, fmt.Errorf("no NodePool on the agent platform, nor any pool on Metal3, is named %q", name)
	}
}
