package pools

import (
	"fmt"
	"slices"

	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/cli/forecast"
)

// Answer is the supply with each pool's Problems. Given a name, it has that pool alone, with its Funnel and its Misses.
// Short stays that of all pools.
func Answer(f *forecast.Forecast, name string) (*Supply, error) {
	s := Of(f)
	s.view, s.hidden = f.After.View, len(f.After.Pools())-len(s.Pools)
	if s.focused = name != ""; s.focused {
		found, err := f.FindPool(name)
		if err != nil {
			return nil, err
		}
		s.Pools = slices.DeleteFunc(s.Pools, func(pool Pool) bool { return pool.Title() != found.Title() })
		s.Contests = slices.DeleteFunc(s.Contests, func(c Contest) bool { return !slices.Contains(c.Pools, found.Title()) })
		if len(s.Pools) == 0 && s.view.Target != "" && s.view.Target != found.Target.String() {
			return nil, fmt.Errorf("%s takes %ss, which are not in view: leave out --target", found.Title(), found.Target)
		} else if len(s.Pools) == 0 {
			return nil, fmt.Errorf("%s takes its %ss from the namespace %s, which is not in view: leave out -n", found.Title(), found.Target, found.AgentNamespace)
		}
	}
	if s.Diagnose(f.Rules()); s.focused {
		s.Pools[0].sift(s.hosts)
	}
	s.Note(f)
	if changed := f.Effect.ChangedHosts; changed > 0 && !f.Applies() && len(s.Pools) > 0 {
		f.After.Notef("this goes by the labels that %ss have now, but the rules give %s other labels", f.After.Noun, f.After.Noun.Count(changed))
	}
	return s, nil
}

// Note adds to a forecast's notes where the figures may be off.
func (s *Supply) Note(f *forecast.Forecast) {
	inferred := 0
	for _, pool := range s.Pools {
		f.Showing(pool.Pool)
		inferred += pool.Inferred
	}
	if inferred > 0 {
		f.After.Notef("the %s of %s is inferred, for want of the machines that would tell", s.Noun(), ("claimed " + f.After.Noun).Count(inferred))
	}
	if len(s.Unowned) > 0 {
		f.After.Notef("no known %s accounts for %s, such as %s", s.Noun(), ("claimed " + f.After.Noun).Count(len(s.Unowned)), fleet.Shorts(s.Unowned)[0])
	}
	if len(s.Pools) > 0 && !f.After.View.Selector.Empty() {
		f.After.Notef("-l hides hosts that pools have or could claim, so they can seem shorter than they are")
	}
}
