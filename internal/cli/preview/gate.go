package preview

import (
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/cli/forecast"
	"github.com/agent-classifier/agent-classifier/internal/printable"
)

// Objection is a reason why the gate fails, or would if there were one.
type Objection struct {
	// Reason is TooManyChanges, Refused, Held, PoolShort or PoolNotInView.
	Reason  string `json:"reason"`
	Message string `json:"message"`
	Detail  string `json:"detail,omitempty"`
}

// Gate is the outcome of --max-changed.
type Gate struct {
	MaxChanged uint `json:"maxChanged"`
	Passed     bool `json:"passed"`
}

// ruleObjections has each refusal, and each hold of a rule that admission would let in.
func ruleObjections(f *forecast.Forecast, refusals []forecast.Refusal) (objections []Objection) {
	refused := sets.New[types.NamespacedName]()
	for _, r := range refusals {
		refused.Insert(r.Rule.ID())
		objections = append(objections, Objection{"Refused", "admission would refuse " + r.Rule.Title(), r.Reason + ": " + r.String()})
	}
	for _, rule := range f.Held() {
		if hold := fleet.HoldOf(rule); !refused.Has(rule.ID()) {
			objections = append(objections, Objection{"Held", rule.Title() + " would be held", hold.Reason + ": " + hold.Message})
		}
	}
	return objections
}

// Judge fails if more than so many Agents would change, or on any other objection.
func (p *Preview) Judge(maxChanged uint) error {
	if changed := p.Summary.ChangedAgents; uint(changed) > maxChanged {
		message := fmt.Sprintf("%s would change, and --max-changed allows %d", p.noun.Count(changed), maxChanged)
		p.Objections = slices.Insert(p.Objections, 0, Objection{Reason: "TooManyChanges", Message: message})
	}
	p.Gate = &Gate{MaxChanged: maxChanged, Passed: len(p.Objections) == 0}
	switch len(p.Objections) {
	case 0:
		return nil
	case 1:
		return errors.New(p.Objections[0].Message)
	default:
		return fmt.Errorf("%s; and %s", p.Objections[0].Message, printable.Count(len(p.Objections)-1, "more reason"))
	}
}
