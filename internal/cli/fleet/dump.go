package fleet

import (
	"cmp"
	"errors"
	"os"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/apiclient"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/cli/files"
)

// FromDump reads a hub's objects as they were saved from it. One without a namespace takes the given one.
func FromDump(paths []string, namespace string, view View) (*Picture, error) {
	p := New(view)
	p.RulesMissing = true
	var failure error
	hasAgents := false
	for _, path := range paths {
		unread := files.Read(path, func(source string, object *unstructured.Unstructured) {
			hasAgents = hasAgents || ourKind(object) == v1beta1.AgentKind
			p.RulesMissing = p.RulesMissing && !files.IsRule(object)
			failure = cmp.Or(failure, p.addStored(source, object, namespace))
			// A List would keep all its items until the last has been visited.
			clear(object.Object)
		})
		if len(unread) == 0 {
			continue
		}
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			return nil, unread[0]
		}
		// A must-gather has many files that hold no object.
		p.Notef("left out what could not be read in %s (%d in all), such as: %v", path, len(unread), unread[0])
	}
	if !hasAgents && failure == nil {
		return nil, errors.New(strings.Join(append(p.Notes, "no Agent in "+strings.Join(paths, ", "), files.NotTheRESTAPI), "; "))
	}
	p.arrangeHosts()
	return p, failure
}

// ourKind is the kind of an object in assisted-service's group, and empty for any other.
func ourKind(object *unstructured.Unstructured) string {
	if kind := object.GroupVersionKind(); kind.Group == v1beta1.Group {
		return kind.Kind
	}
	return ""
}

// addStored takes an object that a hub has stored, and so a rule whatever is wrong with it, as the controller does.
func (p *Picture) addStored(source string, object *unstructured.Unstructured, namespace string) (err error) {
	switch ourKind(object) {
	case v1beta1.AgentKind:
		err = p.addAgent(object, namespace)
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

func (p *Picture) addAgent(object *unstructured.Unstructured, namespace string) error {
	var agent v1beta1.Agent
	if err := files.Decode(object, &agent); err != nil {
		return err
	}
	if _, snake, _ := unstructured.NestedFieldNoCopy(object.Object, "status", "inventory", "memory", "physical_bytes"); snake {
		p.Notef("an Agent has .memory.physical_bytes, where a hub has physicalBytes; %s", files.NotTheRESTAPI)
	}
	agent.Namespace = cmp.Or(agent.Namespace, namespace)
	if p.View.Has(agent.Namespace) && p.View.Selector.Matches(labels.Set(agent.Labels)) {
		apiclient.Agents.Trim(&agent)
		host := hostOf(&agent)
		_, recorded, _ := unstructured.NestedFieldNoCopy(object.Object, "metadata", "managedFields")
		host.WritersUnknown = !recorded && host.Record == ""
		p.Hosts = append(p.Hosts, host)
	}
	return nil
}

func (p *Picture) addRule(object v1beta1.Classification) {
	if rule := classify.RuleOf(object); p.View.Reaches(rule) {
		if instead := classify.AsReported(object); instead != nil && instead.Hold != nil {
			rule, p.Reported = instead.Stored(), append(p.Reported, instead)
		}
		// A rule with no status yet says nothing of its CRD.
		p.Rules[rule.ID()], p.OnHub = rule, p.OnHub || rule.OnHub && len(object.GetStatus().Conditions) > 0
	}
}
