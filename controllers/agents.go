package controllers

import (
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/apiclient"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/inventory"
	"github.com/agent-classifier/agent-classifier/internal/rules"
	"github.com/agent-classifier/agent-classifier/internal/watches"
)

// +kubebuilder:rbac:groups=agent-install.openshift.io,resources=agents,verbs=list;watch;patch

// watchAgents also watches what only Agents have: namespaced rules, and a schema that grows.
func (v *view) watchAgents(after func() bool) watches.Progress {
	v.watchRules(apiclient.Rules)
	watches.Add(v.watches, watches.Watch[*apiextensionsv1.CustomResourceDefinition, *inventory.Schema]{
		Kind: apiclient.AgentDefinition, Needed: func() bool { return false },
		Keep: v.schemaOf, Set: v.setSchema, Remove: func(types.NamespacedName) { v.setSchema(nil) },
	})
	var packer classify.Packer
	// No read confirms hosts. To be behind on them is safe: each write names the version that it was decided on.
	return watches.Add(v.watches, watches.Watch[*v1beta1.Agent, *classify.Host]{
		Kind: apiclient.Agents, After: after, Unconfirmed: true, Stale: true, Set: v.setHost, Remove: v.removeHost,
		Keep: func(agent *v1beta1.Agent) *classify.Host {
			last, _ := v.hosts.Get(client.ObjectKeyFromObject(agent))
			return packer.HostOf(agent, v.describes(), last)
		},
	})
}

func (v *view) schemaOf(crd *apiextensionsv1.CustomResourceDefinition) *inventory.Schema {
	schema, err := inventory.SchemaOf(crd)
	if err != nil {
		log.FromContext(v.ctx).Error(err, "Queries will not be checked for unknown fields")
	}
	return schema
}

func (v *view) setSchema(schema *inventory.Schema) {
	v.schema.Store(schema)
	v.rules.Retry()
	v.wakeRules(func(rules.Seen) bool { return true })
}
