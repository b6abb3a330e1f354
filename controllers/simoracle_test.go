package controllers

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/query"
)

// threshold is the one form of query in a simulation. The oracle here knows its meaning without package classify.
const threshold = ".cpu.count >= %d"

func holds(text string, inventory []byte) bool {
	var least int
	var host struct{ CPU struct{ Count int } }
	must(fmt.Sscanf(text, threshold, &least))
	must(0, json.Unmarshal(inventory, &host))
	return host.CPU.Count >= least
}

// simEngine takes time, and answers only two queries in a turn. A worker process would stop synctest's clock.
type simEngine struct{}

func (simEngine) Run(_ context.Context, inventory []byte, queries []string) (results []query.Result, _ error) {
	time.Sleep(20 * time.Millisecond)
	for _, text := range queries[:min(len(queries), 2)] {
		results = append(results, query.Result{Type: query.Boolean, Text: fmt.Sprint(holds(text, inventory))})
	}
	return results, nil
}

func (simEngine) Compile(context.Context, string) (*query.Problem, error) { return nil, nil } //nolint:nilnil // All compile.

// typedRule reads either kind, since the cluster-wide one has all the fields of the other.
func typedRule(o *object) *v1beta1.ClusterAgentClassification {
	rule := &v1beta1.ClusterAgentClassification{}
	must(0, runtime.DefaultUnstructuredConverter.FromUnstructured(o.Object, rule))
	return rule
}

func (c contents) rules() (rules []*v1beta1.ClusterAgentClassification) {
	for _, o := range slices.Concat(c.matching(ref{resource: plainRules}), c.matching(ref{resource: clusterRules})) {
		rules = append(rules, typedRule(o))
	}
	return rules
}

// matches gives the live rules that match a host, the strongest first.
func (c contents) matches(host *object) []*v1beta1.ClusterAgentClassification {
	inventory := must(json.Marshal(host.Object["status"].(map[string]any)["inventory"]))
	site := c[ref{namespaces, "", host.GetNamespace()}].GetLabels()["site"]
	rules := slices.DeleteFunc(c.rules(), func(r *v1beta1.ClusterAgentClassification) bool {
		return r.DeletionTimestamp != nil || r.Namespace != "" && r.Namespace != host.GetNamespace() ||
			r.Spec.NamespaceSelector != nil && r.Spec.NamespaceSelector.MatchLabels["site"] != site || !holds(r.Spec.Query, inventory)
	})
	slices.SortFunc(rules, func(a, b *v1beta1.ClusterAgentClassification) int {
		return cmp.Or(cmp.Compare(b.Spec.Priority, a.Spec.Priority), strings.Compare(b.Namespace, a.Namespace), strings.Compare(a.Name, b.Name))
	})
	return rules
}

// rightLabels are by full key.
func (c contents) rightLabels(host *object) map[string]string {
	labels := map[string]string{}
	for _, rule := range slices.Backward(c.matches(host)) {
		labels[v1beta1.LabelPrefix+rule.Spec.LabelKey] = *rule.Spec.LabelValue
	}
	return labels
}

// rightStatus and storedStatus sum up a status in the same words.
func (c contents) rightStatus(rule *v1beta1.ClusterAgentClassification) string {
	matched, shadowed := 0, 0
	for _, host := range c.matching(ref{resource: agents}) {
		if !slices.ContainsFunc(c.matches(host), func(r *v1beta1.ClusterAgentClassification) bool { return r.UID == rule.UID }) {
			continue
		}
		if c.rightLabels(host)[v1beta1.LabelPrefix+rule.Spec.LabelKey] == *rule.Spec.LabelValue {
			matched++
		} else {
			shadowed++
		}
	}
	return fmt.Sprint("Applied ", rule.Generation, matched, shadowed, []string{v1beta1.Finalizer}, (*metav1.Time)(nil))
}

func storedStatus(rule *v1beta1.ClusterAgentClassification) string {
	reason, status := "", rule.Status
	for _, condition := range status.Conditions {
		if condition.Type == v1beta1.ReadyCondition {
			reason = condition.Reason
		}
	}
	return fmt.Sprint(reason+" ", status.ObservedGeneration, status.MatchedCount, status.ShadowedCount, rule.Finalizers, rule.DeletionTimestamp)
}
