package classify

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	conditionsv1 "github.com/openshift/custom-resource-status/conditions/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
)

// Hold is on the rule that is in force in the place of a spec that may not be.
type Hold struct {
	// Spec is the rule as it is stored.
	Spec *Rule
	// Reason is that of the Ready condition. Why goes on from "is held, ": the cause, what is in force, and the way out.
	Reason, Why string
	// Blank says that no earlier spec is in force, so that the rule only keeps weaker ones from its key.
	Blank bool
}

// Objection is why a spec may not come into force.
type Objection struct {
	Reason string
	// Cause is a clause about Culprit, the spec itself or one that it is held together with.
	Cause   string
	Culprit *Rule
}

// Stored gives the rule as it is stored, which differs from one that is in force in its place.
func (r *Rule) Stored() *Rule {
	if r.Hold != nil {
		return r.Hold.Spec
	}
	return r
}

// Approved reports whether the rule's annotation approves of this very spec.
func (r *Rule) Approved() bool { return r.Token != "" && r.Approval == r.Token }

// NeedsTrial reports whether a spec has to be tried before it takes the place of a good one, or of nil.
func (r *Rule) NeedsTrial(good *Rule) bool {
	illegal := slices.ContainsFunc(r.Faults, func(f Finding) bool { return f.Reason == v1beta1.InvalidLabelReason })
	return r.ClusterWide() && !r.Deleting && !illegal && (good == nil || !good.SameSpec(r))
}

// Allowance is the number of hosts whose label a new spec may change, of those in scope.
func (r *Rule) Allowance(inScope int) int {
	if r.spec.MaxChanged == nil {
		return math.MaxInt
	}
	allowed, _ := intstr.GetScaledValueFromIntOrPercent(r.spec.MaxChanged, inScope, true) // An illegal one is a fault.
	return allowed
}

// Held gives what is in force while a spec is held: the last good one, or with nil a blank.
func (r *Rule) Held(good *Rule, o Objection) *Rule {
	subject, state, target := "it", fmt.Sprintf("Nothing of it is in force, and the label %s stays as it is where it could win.", r.Key), "it"
	if good != nil {
		state = fmt.Sprintf("Generation %d stays in force.", good.Generation)
	}
	if o.Culprit != r {
		subject, target = "it shares "+r.Target.String()+"s with "+o.Culprit.Name+", which", "that rule"
	}
	wayOut := "Edit " + target + "."
	switch o.Reason {
	case v1beta1.WouldFailReason, v1beta1.TooManyChangesReason:
		wayOut = fmt.Sprintf("Edit %s, or approve it: kubectl annotate --overwrite clusteragentclassification %s %s=%s",
			target, o.Culprit.Name, v1beta1.ApproveAnnotation, o.Culprit.Token)
	case v1beta1.WriteFailedReason:
		wayOut = "It is tried again twice a minute."
	}
	return r.holding(good, o.Reason, fmt.Sprintf("because %s %s. %s %s", subject, o.Cause, state, wayOut))
}

// Yielding gives a namespaced rule as one whose whole key is left to assisted-service.
func (r *Rule) Yielding(difference Finding) *Rule {
	return r.holding(nil, v1beta1.NotPortableReason, fmt.Sprintf(
		"because its query is not portable (%s). The label %s is left to assisted-service in this namespace until the query is edited.", difference, r.Key))
}

func (r *Rule) yields() bool {
	return r.Hold != nil && r.Hold.Reason == v1beta1.NotPortableReason && !r.Deleting
}

func (r *Rule) holding(good *Rule, reason, why string) *Rule {
	held := *r
	if good != nil {
		held = *good
		held.UID, held.Created, held.Overridable, held.Settled = r.UID, r.Created, r.Overridable, true
	} else if held.Stopped = false; r.ClusterWide() && (len(r.Faults) > 0 || reason == v1beta1.InvalidSelectorReason && r.selectsByOwnKey()) {
		// There is no telling which hosts an illegal selector was meant for.
		held.Faults, held.NamespaceSelector, held.AgentSelector = nil, labels.Everything(), labels.Everything()
	}
	held.LastGood, held.Hold = nil, &Hold{Spec: r, Reason: reason, Why: why, Blank: good == nil}
	return &held
}

func (r *Rule) selectsByOwnKey() bool {
	requirements, _ := r.AgentSelector.Requirements()
	return slices.ContainsFunc(requirements, func(term labels.Requirement) bool { return IsOwnKey(term.Key()) && checkKey(term.Key()) == nil })
}

// Good gives the spec that a rule in force stands for, or nil for a blank.
func (r *Rule) Good() *Rule {
	if r.Hold != nil && r.Hold.Blank {
		return nil
	}
	return r
}

// InForce gives a cluster-wide rule's spec as its status stores it, or nil for a blank.
func (r *Rule) InForce() *v1beta1.InForce {
	if r.Good() == nil || len(r.Faults) > 0 {
		return nil
	}
	return &v1beta1.InForce{
		Generation: r.Generation, Query: r.Query, ValueQuery: r.ValueQuery, Priority: r.Priority,
		NamespaceSelector: r.spec.NamespaceSelector, AgentSelector: r.spec.AgentSelector,
	}
}

// AsReported gives what is in force by a cluster-wide rule's own status, or nil if that has yet to speak of this spec.
func AsReported(object v1beta1.Classification) *Rule {
	rule, status := RuleOf(object), object.GetStatus()
	if !rule.NeedsTrial(rule.LastGood) {
		return rule
	}
	ready := conditionsv1.FindStatusCondition(status.Conditions, v1beta1.ReadyCondition)
	if ready == nil || status.ObservedGeneration != rule.Generation || rule.Approved() || !slices.Contains(holdReasons, ready.Reason) {
		return nil
	}
	return rule.holding(rule.LastGood, ready.Reason, "as its status says: "+ready.Message)
}

// HeldMark gives the value of the HeldAnnotation for a rule in force, given the one that it has. It is empty unless the
// spec is held for what it does on hosts, which a restore may not be able to show again.
func (r *Rule) HeldMark(stored string) string {
	onHosts := []string{v1beta1.WouldFailReason, v1beta1.TooManyChangesReason, v1beta1.QueryTooExpensiveReason}
	switch {
	case r.Hold == nil || !slices.Contains(onHosts, r.Hold.Reason):
		return ""
	case r.Hold.Spec.HeldBefore != "":
		return stored
	default:
		return strings.Join([]string{r.Hold.Reason, r.Hold.Spec.Token, string(r.UID)}, "/")
	}
}

// holdReasons are those for which a trial holds a spec.
var holdReasons = []string{
	v1beta1.InvalidQueryReason, v1beta1.InvalidSelectorReason, v1beta1.UnknownFieldReason, v1beta1.UnknownValueReason,
	v1beta1.QueryTooExpensiveReason, v1beta1.WouldFailReason, v1beta1.TooManyChangesReason, v1beta1.WriteFailedReason,
}

// readTrial reads what a cluster-wide rule has stored of its trials.
func (r *Rule) readTrial(object *v1beta1.ClusterAgentClassification) {
	r.Token, r.Approval = tokenOf(object.Spec), object.Annotations[v1beta1.ApproveAnnotation]
	// A restore gives the rule a new UID.
	if mark := strings.Split(object.Annotations[v1beta1.HeldAnnotation], "/"); len(mark) == 3 &&
		slices.Contains(holdReasons, mark[0]) && mark[1] == r.Token && mark[2] != string(r.UID) {
		r.HeldBefore = mark[0]
	}
	good := *r
	if stored := object.Status.InForce; stored != nil {
		spec := object.Spec
		spec.Query, spec.ValueQuery, spec.Priority = stored.Query, stored.ValueQuery, stored.Priority
		spec.NamespaceSelector, spec.AgentSelector = stored.NamespaceSelector, stored.AgentSelector
		good.Generation, good.Faults = stored.Generation, nil
		good.read(spec)
		good.Stopped = object.Annotations[v1beta1.StoppedAnnotation] == good.Version()
	} else if !r.Settled {
		// Without inForce, only a generation that is reported as applied is known to be good.
		return
	}
	r.LastGood = &good
}

// tokenOf has only consonants, so that YAML takes it for a string however it is typed.
func tokenOf(spec v1beta1.ClusterAgentClassificationSpec) string {
	const alphabet, length = "bcdfghjkmnpqrstv", 12
	if spec.Target == v1beta1.AgentKind {
		spec.Target = "" // The API server fills it in.
	}
	data, _ := json.Marshal(spec) // The type has nothing that could fail.
	hash := sha256.Sum256(data)
	token := hash[:length]
	for i, b := range token {
		token[i] = alphabet[int(b)%len(alphabet)]
	}
	return string(token)
}
