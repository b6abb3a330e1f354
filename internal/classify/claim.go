package classify

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
)

// MachineRefLabel is set on an Agent by the AgentMachine that has claimed it.
const MachineRefLabel = "agentMachineRef"

// Claim is what a NodePool asks of an Agent besides its labels.
type Claim struct{ Approved, Connected, Validated, Unbound bool }

func claimOf(agent *v1beta1.Agent) Claim {
	is := func(condition string, status metav1.ConditionStatus) bool {
		return slices.Contains(agent.Status.Conditions, v1beta1.AgentCondition{Type: condition, Status: status})
	}
	return Claim{
		Approved:  agent.Spec.Approved,
		Connected: is("Connected", metav1.ConditionTrue),
		Validated: is("Validated", metav1.ConditionTrue),
		Unbound:   is("Bound", metav1.ConditionFalse),
	}
}

// Claimable reports whether a NodePool whose selector matches the host could take it now.
func (h *Host) Claimable() bool {
	return h.Claim == Claim{Approved: true, Connected: true, Validated: true, Unbound: true} && !h.Labels.Has(MachineRefLabel)
}
