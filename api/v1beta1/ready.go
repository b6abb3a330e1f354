package v1beta1

import (
	"fmt"

	conditionsv1 "github.com/openshift/custom-resource-status/conditions/v1"
)

// readyPrefix starts every message of the Ready condition, since a hub's CRD prunes observedGeneration.
const readyPrefix = "Generation %d "

// ReadyMessage words the Ready condition, given the rest of its sentence.
func ReadyMessage(generation int64, state string) string {
	return fmt.Sprintf(readyPrefix, generation) + state
}

// ReadyGeneration is the generation that the Ready condition describes, or 0.
func (s *AgentClassificationStatus) ReadyGeneration() int64 {
	var generation int64
	if ready := conditionsv1.FindStatusCondition(s.Conditions, ReadyCondition); ready != nil {
		// A message in another form describes no generation.
		_, _ = fmt.Sscanf(ready.Message, readyPrefix, &generation)
	}
	return generation
}

// IsStopped reports whether a rule's status records its current generation as too expensive to run.
func IsStopped(rule Classification) bool {
	status := rule.GetStatus()
	ready := conditionsv1.FindStatusCondition(status.Conditions, ReadyCondition)
	return ready != nil && ready.Reason == QueryTooExpensiveReason && status.ReadyGeneration() == rule.GetGeneration()
}
