package fleet

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/apiclient"
	"github.com/agent-classifier/agent-classifier/internal/cli/files"
	"github.com/agent-classifier/agent-classifier/internal/cli/nodepool"
	"github.com/agent-classifier/agent-classifier/internal/metal3"
)

// FromDump reads a hub's objects as they were saved from it. One without a namespace takes the given one.
func FromDump(paths []string, namespace string, view View, parts Parts) (*Picture, error) {
	d := &dump{Picture: New(view), namespace: namespace, parts: parts}
	d.RulesMissing = true
	for _, path := range paths {
		unread := files.Read(path, func(source string, object *unstructured.Unstructured) {
			d.failure = cmp.Or(d.failure, d.add(source, object))
		}, d.keepAgent)
		if len(unread) == 0 {
			continue
		}
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			return nil, unread[0]
		}
		// A must-gather has many files that hold no object.
		d.Notef("left out what could not be read in %s (%d in all), such as: %v", path, len(unread), unread[0])
	}
	if !d.hasAgents && d.bareMetal.hosts == nil && d.facts == nil && d.failure == nil {
		return nil, errors.New(strings.Join(append(d.Notes, "no Agent or BareMetalHost in "+strings.Join(paths, ", "), files.NotTheRESTAPI), "; "))
	}
	if d.wantsBareMetal(parts) {
		d.bareMetal.addTo(d.Picture)
	}
	d.arrangeHosts()
	return d.Picture, cmp.Or(d.failure, d.learn(d.facts))
}

type dump struct {
	*Picture

	namespace string
	parts     Parts
	facts     []facts
	bareMetal bareMetal
	hasAgents bool
	failure   error
}

func (d *dump) add(source string, object *unstructured.Unstructured) (err error) {
	kind := object.GroupVersionKind()
	d.RulesMissing = d.RulesMissing && !files.IsRule(object)
	switch _, ofPools := nodepool.KindOf(kind.GroupKind()); {
	case ourKind(object) == v1beta1.AgentKind:
		var agent v1beta1.Agent
		if err = files.Decode(object, &agent); err == nil {
			d.keepAgent(&agent)()
		}
	case kind.Group == metal3.GroupVersion.Group:
		err = d.bareMetal.addObject(object, d.namespace)
	case kind.GroupKind() == factsKind.GroupKind():
		err = d.addFacts(object)
	case !ofPools || d.parts&Pools != 0:
		return d.addStored(source, object, d.namespace)
	}
	return faultOf(source, object, err)
}

func (d *dump) addFacts(object *unstructured.Unstructured) error {
	if object.GroupVersionKind() != factsKind {
		return fmt.Errorf("this release reads only dumps in %s: dump the hub again", factsKind.GroupVersion())
	}
	var f facts
	err := files.Decode(object, &f)
	d.facts = append(d.facts, f)
	if d.parts&Rules != 0 {
		d.repeatNotes(Rules, f.RuleNotes)
	}
	if d.parts&Pools != 0 {
		d.repeatNotes(Pools, f.PoolNotes)
	}
	return err
}

// keepAgent is a files.KeepAgent.
func (d *dump) keepAgent(agent *v1beta1.Agent) func() {
	agent.Namespace = cmp.Or(agent.Namespace, d.namespace)
	managed, snake := agent.ManagedFields != nil, inSnakeCase(agent.Status.Inventory.Raw)
	apiclient.Agents.Trim(agent)
	host := hostOf(agent)
	host.WritersUnknown = !managed && host.Record == ""
	if !d.View.holds(host.Host) {
		host = nil
	}
	return func() {
		if d.hasAgents = true; snake {
			d.Notef("an Agent has .memory.physical_bytes, where a hub has physicalBytes; %s", files.NotTheRESTAPI)
		}
		if host != nil {
			d.Hosts = append(d.Hosts, host)
		}
	}
}

func inSnakeCase(inventory []byte) bool {
	var read struct {
		Memory struct {
			Bytes jsontext.Value `json:"physical_bytes"`
		} `json:"memory"`
	}
	return bytes.Contains(inventory, []byte(`"physical_bytes"`)) && json.Unmarshal(inventory, &read) == nil && read.Memory.Bytes != nil
}
