package admit

import (
	"fmt"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/printable"
)

// loops refuses a spec by which a rule's scope would come to depend on a label that a rule gives. Of two such rules the one
// at fault is the newcomer, or both if neither is in force.
func loops(set *classify.RuleSet, spec *classify.Rule, goodOf func(*classify.Rule) *classify.Rule) []classify.Finding {
	if !spec.ClusterWide() {
		return nil
	}
	refuse := func(field, format string, key string, other *classify.Rule) []classify.Finding {
		message := fmt.Sprintf(format+", and no rule's scope may depend on a label that a rule gives: put that test in the query",
			printable.Line(other.Name, maxName), key)
		return []classify.Finding{{Reason: v1beta1.InvalidSelectorReason, Refuse: true, Field: field, Message: message}}
	}
	selectedBy := func(rule *classify.Rule, key string) bool { return rule != nil && rule.SelectsBy(key) }
	for _, rule := range set.In(classify.Everywhere) {
		other := rule.Stored()
		if other.Target != spec.Target {
			continue
		}
		if spec.SelectsBy(other.Key) && classify.IsOwnKey(other.Key) && (goodOf(other) != nil || !selectedBy(goodOf(spec), other.Key)) {
			return refuse("agentSelector", "the rule %s gives %s", other.Key, other)
		}
		if goodOf(spec) == nil && !other.Deleting && classify.IsOwnKey(spec.Key) && (other.SelectsBy(spec.Key) || selectedBy(goodOf(other), spec.Key)) {
			return refuse("labelKey", "the rule %s selects hosts by %s", spec.Key, other)
		}
	}
	return nil
}
