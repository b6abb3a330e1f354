package fleet

import (
	"cmp"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/apiclient"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/cli/files"
)

// ourKind is the kind of an object in assisted-service's group, and empty for any other.
func ourKind(object *unstructured.Unstructured) string {
	if kind := object.GroupVersionKind(); kind.Group == v1beta1.Group {
		return kind.Kind
	}
	return ""
}

// addStored takes an object, other than an Agent, that a hub has stored. So it takes a rule whatever is wrong with it, as the controller does.
func (p *Picture) addStored(source string, object *unstructured.Unstructured, namespace string) (err error) {
	switch ourKind(object) {
	case v1beta1.AgentClassificationKind:
		var rule v1beta1.AgentClassification
		err = files.Decode(object, &rule)
		rule.Namespace = cmp.Or(rule.Namespace, namespace)
		p.addRule(&rule)
	case v1beta1.ClusterAgentClassificationKind:
		var rule v1beta1.ClusterAgentClassification
		err = files.Decode(object, &rule)
		p.addRule(&rule)
	default:
		err = cmp.Or(misspelt(object), p.addSurroundings(object, namespace))
	}
	return faultOf(source, object, err)
}

func faultOf(source string, object *unstructured.Unstructured, err error) error {
	if err != nil {
		return ObjectError{Source: cmp.Or(source, "the cluster"), Kind: object.GetKind(), Name: object.GetName(), Err: err}
	}
	return nil
}

// misspelt fails for an object of an unknown kind that was meant as an Agent or a rule.
func misspelt(object *unstructured.Unstructured) error {
	switch {
	case files.IsAgent(object):
		return files.UnknownKind(object, v1beta1.AgentKind)
	case files.IsRule(object):
		return files.UnknownKind(object, v1beta1.AgentClassificationKind, v1beta1.ClusterAgentClassificationKind)
	default:
		return nil
	}
}

func (p *Picture) addRule(object v1beta1.Classification) {
	apiclient.Rules.Trim(object)
	rule := classify.RuleOf(object)
	if !p.View.Reaches(rule) {
		return
	}
	instead := classify.AsReported(object)
	held := instead != nil && instead.Hold != nil
	if held {
		rule, p.Reported = instead.Stored(), append(p.Reported, instead)
	}
	// A rule with no status yet says nothing of its CRD.
	p.Rules[rule.ID()], p.OnHub = rule, p.OnHub || rule.OnHub && len(object.GetStatus().Conditions) > 0
	p.saved[savedID{rule.Kind(), rule.ID()}] = save(v1beta1.GroupVersion.String(), rule.Kind(),
		func() v1beta1.Classification { return ruleToSave(object, held) })
}
