package pools

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/printable"
)

// Problem is something wrong with a pool, whether or not it is short.
type Problem struct {
	// Reason is one word in CamelCase.
	Reason  string      `json:"reason"`
	Message string      `json:"message"`
	Agents  []fleet.Ref `json:"agents,omitempty"`
}

// Diagnose finds the Problems of each pool, given the rules that its hosts' labels come from.
func (s *Supply) Diagnose(rules *classify.RuleSet) {
	known := map[string]vocabulary{}
	unsettled := slices.DeleteFunc(slices.Clone(s.hosts), func(h host) bool { return labels.Equals(h.labels, h.decided) })
	for i := range s.Pools {
		pool := &s.Pools[i]
		reach := pool.Target.String() + "/" + pool.AgentNamespace
		if known[reach] == nil {
			known[reach] = vocabularyOf(pool.Target, pool.AgentNamespace, rules, s.hosts)
		}
		pool.words = known[reach]
		pool.checkSelector()
		pool.checkHosts(unsettled)
	}
}

func (p *Pool) problemf(reason string, agents []fleet.Ref, format string, args ...any) {
	p.Problems = append(p.Problems, Problem{Reason: reason, Message: fmt.Sprintf(format, args...), Agents: agents})
}

func (p *Pool) checkHosts(unsettled []host) {
	if count := printable.Count(len(p.strays), "claimed "+p.Target.String()); len(p.strays) > 0 && p.edited {
		p.problemf("Replaced", p.strays, "its new selector leaves out %s, which it would have to replace", count)
	} else if len(p.strays) > 0 {
		p.problemf("NoLongerMatches", p.strays, "its selector no longer matches %s; a pool keeps a host until its Machine is deleted", count)
	}
	var differing []fleet.Ref
	gained := 0
	for _, h := range unsettled {
		if then := p.Selects(h.Host.Host, h.decided); h.Claimable() && then != p.Selects(h.Host.Host, h.labels) {
			if differing = append(differing, h.Ref); then {
				gained++
			}
		}
	}
	if len(differing) > 0 {
		p.problemf("LabelsBehind", differing, "with the labels that the rules give, it would gain %d and lose %s: is the controller running?",
			gained, printable.Count(len(differing)-gained, "claimable "+p.Target.String()))
	}
}
