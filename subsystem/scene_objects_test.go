package subsystem

import (
	"cmp"
	"fmt"
	"strings"

	conditionsv1 "github.com/openshift/custom-resource-status/conditions/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/synthetic"
	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

// The contract's names are spelt out, not imported, so that specs notice if the product changes one.
const (
	pinPrefix     = "pin." + testhub.LabelPrefix
	pinConsent    = testhub.LabelPrefix + "overridable"
	approval      = testhub.LabelPrefix + "approve"
	hostRecord    = testhub.LabelPrefix + "record"
	ruleFinalizer = "agentclassification.agent-install.openshift.io"
)

// labelSet is an Agent's classification labels, by labelKey.
type labelSet = map[string]string

// labelsByAgent holds the labels of every Agent, by its name.
type labelsByAgent = map[string]labelSet

// ruleSpec describes a rule. Its Key is "size" unless given, and its Query "true".
type ruleSpec struct {
	Name, Key, Value, Query, ValueQuery string
	Target                              string
	Cluster, Overridable                bool
	Priority                            int32
	Namespaces, Agents                  *metav1.LabelSelector
	// MaxChanged is a number or a percentage, and Approve the token of the annotation.
	MaxChanged, Approve string
}

// bigHosts is the rule of most specs: it matches hosts of 16 CPUs or more.
var bigHosts = ruleSpec{Name: "big", Value: "big", Query: ".cpu.count >= 16"}

func (r ruleSpec) withQuery(query string) ruleSpec {
	r.Query = query
	return r
}

func (r ruleSpec) clusterWide() ruleSpec {
	r.Cluster = true
	return r
}

func (r ruleSpec) object(namespace string) v1beta1.Classification {
	key, query := cmp.Or(r.Key, "size"), cmp.Or(r.Query, "true")
	meta := metav1.ObjectMeta{Name: r.Name}
	if r.Overridable {
		meta.Annotations = map[string]string{pinConsent: "true"}
	}
	if r.Approve != "" {
		metav1.SetMetaDataAnnotation(&meta, approval, r.Approve)
	}
	kind := metav1.TypeMeta{APIVersion: "agent-install.openshift.io/v1beta1", Kind: "AgentClassification"}
	if !r.Cluster {
		meta.Namespace = namespace
		return &v1beta1.AgentClassification{TypeMeta: kind, ObjectMeta: meta, Spec: v1beta1.AgentClassificationSpec{
			LabelKey: key, LabelValue: r.Value, Query: query,
		}}
	}
	kind.Kind = "ClusterAgentClassification"
	rule := &v1beta1.ClusterAgentClassification{TypeMeta: kind, ObjectMeta: meta, Spec: v1beta1.ClusterAgentClassificationSpec{
		Target: r.Target, LabelKey: key, Query: query, ValueQuery: r.ValueQuery, Priority: r.Priority,
		NamespaceSelector: r.Namespaces, AgentSelector: r.Agents,
	}}
	if r.MaxChanged != "" {
		rule.Spec.MaxChanged = new(intstr.Parse(r.MaxChanged))
	}
	if r.ValueQuery == "" {
		rule.Spec.LabelValue = &r.Value
	}
	return rule
}

func selectorFor(key, value string) *metav1.LabelSelector {
	return &metav1.LabelSelector{MatchLabels: map[string]string{key: value}}
}

// agentSpec describes a small Agent. It has no inventory unless it has CPUs or an Inventory.
type agentSpec struct {
	Name         string
	CPUs         int
	Inventory    string
	Labels, Pins labelSet
}

func (a agentSpec) object(namespace string) *unstructured.Unstructured {
	if a.CPUs > 0 {
		a.Inventory = fmt.Sprintf(`{"cpu": {"count": %d}}`, a.CPUs)
	}
	agent := synthetic.TinyAgent(namespace, a.Name, a.Inventory)
	agent.SetLabels(withPrefix(testhub.LabelPrefix, a.Labels))
	agent.SetAnnotations(withPrefix(pinPrefix, a.Pins))
	return agent
}

// numberedAgents gives Agents that are named host-0 and up.
func numberedAgents(count, cpus int) []agentSpec {
	agents := make([]agentSpec, count)
	for i := range agents {
		agents[i] = agentSpec{Name: fmt.Sprint("host-", i), CPUs: cpus}
	}
	return agents
}

func withPrefix(prefix string, set labelSet) map[string]string {
	full := map[string]string{}
	for key, value := range set {
		if strings.Contains(key, "/") {
			full[key] = value
		} else {
			full[prefix+key] = value
		}
	}
	return full
}

// approved gives the rule with its spec approved beforehand.
func (r ruleSpec) approved() ruleSpec {
	r.Approve = classify.RuleOf(r.object("")).Token
	return r
}

// statusLine sums up a status: Ready's reason, the counts that are not zero, and the reasons of the other conditions
// that are true. For example "Applied matched=2 errors=1 HasQueryErrors".
func statusLine(rule v1beta1.Classification) string {
	status := rule.GetStatus()
	ready := conditionsv1.FindStatusCondition(status.Conditions, "Ready")
	if ready == nil || !strings.HasPrefix(ready.Message, fmt.Sprintf("Generation %d ", rule.GetGeneration())) {
		return "no status for this generation"
	}
	if (ready.Status == corev1.ConditionTrue) != (ready.Reason == "Applied") {
		return fmt.Sprintf("Ready is %s for the reason %s", ready.Status, ready.Reason)
	}
	parts := []string{ready.Reason + countsInLine(status.MatchedCount, status.ErrorCount, status.ShadowedCount)}
	for _, kind := range []conditionsv1.ConditionType{"QueryErrors", "QueryWarnings", "LabelConflict"} {
		if conditionsv1.IsStatusConditionTrue(status.Conditions, kind) {
			parts = append(parts, conditionsv1.FindStatusCondition(status.Conditions, kind).Reason)
		}
	}
	return strings.Join(parts, " ")
}

func countsInLine(matched, errors, shadowed int) string {
	line := fmt.Sprintf(" matched=%d errors=%d shadowed=%d", matched, errors, shadowed)
	return strings.NewReplacer(" matched=0", "", " errors=0", "", " shadowed=0", "").Replace(line)
}

// smallHosts is a catch-all, which shows at once when bigHosts is left out of a decision.
var smallHosts = ruleSpec{Name: "small", Value: "small", Cluster: true, Priority: -1}

// hugeHosts is bigHosts after an edit, with which it no longer matches a host of 32 CPUs.
var hugeHosts = bigHosts.withQuery(".cpu.count >= 64")
