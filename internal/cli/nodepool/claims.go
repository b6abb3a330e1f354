package nodepool

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/types"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/classify"
)

// Taken is a host, with what it says of who has claimed it. Nothing on it names the pool.
type Taken struct {
	*classify.Host

	// ControlPlane is the namespace of an Agent's AgentMachine, or empty if it does not say.
	ControlPlane string
}

// MachineOf names the AgentMachine or Metal3Machine that has claimed a host, if one has.
func MachineOf(host *classify.Host) string {
	if host.Standing == nil {
		return host.Labels[v1beta1.MachineRefLabel]
	}
	if consumer := host.Standing.Consumer; consumer != nil && consumer.Kind == metal3MachineKind {
		return consumer.Name
	}
	return ""
}

// Owner is the NodePool that has claimed an Agent. The zero Owner is none that is known.
type Owner struct {
	// Pool is namespace/name.
	Pool string
	// Inferred says that it is the likeliest, since the Agent's Machine could not be found.
	Inferred bool
}

// Owners gives each Agent at most one NodePool.
func (s *Set) Owners(agents []Taken) []Owner {
	pools, byControlPlane := s.Pools(), map[string][]*Pool{}
	for i := range pools {
		for _, namespace := range []string{pools[i].ControlPlane(), ""} {
			byControlPlane[namespace] = append(byControlPlane[namespace], &pools[i])
		}
	}
	owners, claimed := make([]Owner, len(agents)), map[string]int{}
	// An Agent that several pools may have waits until the others are counted, and then goes where there is most room.
	for _, guess := range []bool{false, true} {
		for i, agent := range agents {
			if owners[i].Pool != "" || MachineOf(agent.Host) == "" {
				continue
			}
			if owners[i].Pool = s.trace(agent); owners[i].Pool == "" {
				likely := likeliest(byControlPlane[agent.ControlPlane], agent)
				if len(likely) == 0 || len(likely) > 1 && !guess {
					continue
				}
				room := func(pool *Pool) int { return pool.Wanted - claimed[pool.id] }
				owners[i] = Owner{Pool: slices.MaxFunc(likely, func(a, b *Pool) int { return cmp.Compare(room(a), room(b)) }).id, Inferred: true}
			}
			claimed[owners[i].Pool]++
		}
	}
	return owners
}

// trace follows an Agent to its AgentMachine, that to its Machine, and that to its NodePool; or a BareMetalHost likewise.
func (s *Set) trace(agent Taken) string {
	if agent.Target == classify.BareMetalHosts {
		return s.consumers[types.NamespacedName{Namespace: agent.Namespace, Name: MachineOf(agent.Host)}]
	}
	named, byUID := types.NamespacedName{Namespace: agent.ControlPlane, Name: MachineOf(agent.Host)}, types.NamespacedName{Name: MachineOf(agent.Host)}
	return s.owners[cmp.Or(s.machines[named], s.machines[byUID])]
}

// likeliest narrows some pools to those whose name the machine's begins with, and then to those that select the Agent.
func likeliest(pools []*Pool, agent Taken) []*Pool {
	var named []*Pool
	longest := 0
	for _, pool := range pools {
		length := 0
		if rest, ok := strings.CutPrefix(MachineOf(agent.Host), pool.Name); ok && strings.HasPrefix(rest, "-") {
			length = len(pool.Name)
		}
		switch {
		case !pool.reaches(agent.Host):
		case length > longest:
			named, longest = []*Pool{pool}, length
		case length == longest:
			named = append(named, pool)
		}
	}
	selecting := slices.DeleteFunc(slices.Clone(named), func(pool *Pool) bool { return !pool.selector.Matches(agent.Labels) })
	if len(selecting) == 0 && (longest > 0 || agent.ControlPlane != "") {
		return named
	}
	return selecting
}
