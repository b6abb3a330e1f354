package controllers

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	conditionsv1 "github.com/openshift/custom-resource-status/conditions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/query"
)

// These are the queries of a simulation. The oracle here knows their meaning without package classify.
const (
	threshold = ".cpu.count >= %d"
	failing   = "error"
	broken    = "("
	// blank stands for a rule with nothing in force.
	blank = ""
)

func holds(text string, inventory []byte) bool {
	var least int
	var host struct{ CPU struct{ Count int } }
	must(fmt.Sscanf(text, threshold, &least))
	must(0, json.Unmarshal(inventory, &host))
	return host.CPU.Count >= least
}

// simEngine takes time, and answers only two queries in a turn. A worker process would stop synctest's clock.
type simEngine struct{}

func (simEngine) Run(_ context.Context, input query.Input, queries []string) (results []query.Result, _ error) {
	time.Sleep(20 * time.Millisecond)
	for _, text := range queries[:min(len(queries), 2)] {
		result := query.Result{Failure: query.Failed, Cause: text}
		if text != failing && text != broken {
			result = query.Result{Type: query.Boolean, Text: fmt.Sprint(holds(text, input.Inventory))}
		}
		results = append(results, result)
	}
	return results, nil
}

func (simEngine) Compile(_ context.Context, _ query.Language, text string) (problem *query.Problem, _ error) {
	if text == broken {
		problem = &query.Problem{Message: "unexpected EOF"}
	}
	return problem, nil
}

// anyRule is either kind, since the cluster-wide one has all the fields of the other.
type anyRule = v1beta1.ClusterAgentClassification

func typedRule(o *object) anyRule {
	var rule anyRule
	must(0, runtime.DefaultUnstructuredConverter.FromUnstructured(o.Object, &rule))
	return rule
}

// world is the rules, and the site of each namespace, at one moment.
type world struct {
	rules []anyRule
	sites map[string]string
}

func (c contents) world() world {
	w := world{sites: map[string]string{}}
	for _, o := range slices.Concat(c.matching(ref{resource: plainRules}), c.matching(ref{resource: clusterRules})) {
		w.rules = append(w.rules, typedRule(o))
	}
	for _, o := range c.matching(ref{resource: namespaces}) {
		w.sites[o.GetName()] = o.GetLabels()["site"]
	}
	return w
}

// inForce gives each cluster-wide rule the spec that its status has in force in another world.
func (w world) inForce(statuses world) world {
	w.rules = slices.Clone(w.rules)
	for i, rule := range w.rules {
		if j := slices.IndexFunc(statuses.rules, func(r anyRule) bool { return r.UID == rule.UID }); j >= 0 {
			rule = statuses.rules[j]
		}
		if spec := &w.rules[i].Spec; rule.Namespace == "" && rule.Status.InForce == nil {
			spec.Query = blank
		} else if rule.Namespace == "" {
			spec.Query, spec.Priority = rule.Status.InForce.Query, rule.Status.InForce.Priority
		}
	}
	return w
}

func isSound(rule anyRule) bool {
	return !slices.Contains([]string{failing, broken, blank}, rule.Spec.Query)
}

// claims gives the live rules that match a host, fail on it or are blank, the strongest first.
func (w world) claims(host *object) []anyRule {
	inventory := must(json.Marshal(host.Object["status"].(map[string]any)["inventory"]))
	rules := slices.DeleteFunc(slices.Clone(w.rules), func(r anyRule) bool {
		return r.DeletionTimestamp != nil || r.Namespace != "" && r.Namespace != host.GetNamespace() ||
			r.Spec.NamespaceSelector != nil && r.Spec.NamespaceSelector.MatchLabels["site"] != w.sites[host.GetNamespace()] ||
			isSound(r) && !holds(r.Spec.Query, inventory)
	})
	rank := func(r anyRule) string {
		return fmt.Sprint(2000-r.Spec.Priority, !isSound(r), r.Namespace == "", r.Name)
	}
	slices.SortFunc(rules, func(a, b anyRule) int { return strings.Compare(rank(a), rank(b)) })
	return rules
}

// rightLabels are by full key. Where a blank would win, they are as the host has them.
func (w world) rightLabels(host *object) map[string]string {
	labels := map[string]string{}
	for _, rule := range slices.Backward(w.claims(host)) {
		key := v1beta1.LabelPrefix + rule.Spec.LabelKey
		switch value, has := host.GetLabels()[key]; {
		case isSound(rule):
			labels[key] = *rule.Spec.LabelValue
		case rule.Spec.Query != blank:
			labels[key] = "QUERYERROR-" + *rule.Spec.LabelValue
		case has:
			labels[key] = value
		default:
			delete(labels, key)
		}
	}
	return labels
}

// allows reports whether a write is right. Under a blank, a label can only stay or go with its rule.
func (w world) allows(before, after *object) bool {
	return maps.Equal(w.rightLabels(after), after.GetLabels()) && !slices.ContainsFunc(slices.Collect(maps.Keys(after.GetLabels())),
		func(key string) bool { return w.rightLabels(before)[key] != after.GetLabels()[key] })
}

// rightStatus and storedStatus sum up a status in the same words.
func (w world) rightStatus(rule anyRule, hosts []*object) string {
	matched, shadowed, inForce := 0, 0, w.inForce(w)
	for _, host := range hosts {
		if !slices.ContainsFunc(inForce.claims(host), func(r anyRule) bool { return r.UID == rule.UID && isSound(r) }) {
			continue
		}
		if host.GetLabels()[v1beta1.LabelPrefix+rule.Spec.LabelKey] == *rule.Spec.LabelValue {
			matched++
		} else {
			shadowed++
		}
	}
	state := "Applied "
	if isPending(rule) {
		state = "held "
	}
	return fmt.Sprint(state, rule.Generation, matched, shadowed, []string{v1beta1.Finalizer}, (*metav1.Time)(nil))
}

func isPending(rule anyRule) bool {
	good := rule.Status.InForce
	return rule.Namespace == "" && (good == nil || good.Query != rule.Spec.Query || good.Priority != rule.Spec.Priority)
}

func reasonOf(rule anyRule) string {
	return ptr.Deref(conditionsv1.FindStatusCondition(rule.Status.Conditions, v1beta1.ReadyCondition), conditionsv1.Condition{}).Reason
}

func storedStatus(rule anyRule) string {
	state, status := reasonOf(rule), rule.Status
	if slices.Contains([]string{"InvalidQuery", "WouldFail", "TooManyChanges"}, state) {
		state = "held"
	}
	return fmt.Sprint(state+" ", status.ObservedGeneration, status.MatchedCount, status.ShadowedCount, rule.Finalizers, rule.DeletionTimestamp)
}

// rightReason gives Ready's reason for the one pending spec of a hub at rest.
func (w world) rightReason(rule anyRule, hosts []*object) string {
	held, tried := w.inForce(w), w.inForce(w)
	tried.rules[slices.IndexFunc(w.rules, func(r anyRule) bool { return r.UID == rule.UID })] = rule
	key, changed, fails := v1beta1.LabelPrefix+rule.Spec.LabelKey, 0, false
	for _, host := range hosts {
		have, was, want := host.GetLabels()[key], held.rightLabels(host)[key], tried.rightLabels(host)[key]
		if want != have && want != was && (have != "" || rule.Status.InForce != nil) {
			changed++
			fails = fails || have != "" && !strings.HasPrefix(have, "QUERYERROR") && strings.HasPrefix(want, "QUERYERROR")
		}
	}
	switch {
	case rule.Spec.Query == broken:
		return "InvalidQuery"
	case fails:
		return "WouldFail"
	case rule.Spec.MaxChanged != nil && changed > rule.Spec.MaxChanged.IntValue():
		return "TooManyChanges"
	default:
		return "Applied"
	}
}
