package testhub

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
)

// WithHyperShift adds stand-ins for the CRDs that lead from a NodePool to its Agents, all in one version. They take any field.
func WithHyperShift(source CRDSource, version string) CRDSource {
	return func() ([]*CRD, error) {
		crds, err := source()
		return append(crds,
			standIn(schema.GroupVersionKind{Group: "hypershift.openshift.io", Version: version, Kind: "NodePool"}),
			standIn(schema.GroupVersionKind{Group: "hypershift.openshift.io", Version: version, Kind: "HostedCluster"}),
			standIn(schema.GroupVersionKind{Group: "capi-provider.agent-install.openshift.io", Version: version, Kind: "AgentMachine"}),
			standIn(schema.GroupVersionKind{Group: "cluster.x-k8s.io", Version: version, Kind: "Machine"})), err
	}
}

// HostedCluster makes the objects of a hosted cluster on the Agent platform, in a version of WithHyperShift.
type HostedCluster struct{ Version, Namespace, Name string }

// ControlPlane is the namespace of its machines, which must exist before they do.
func (c HostedCluster) ControlPlane() string { return c.Namespace + "-" + c.Name }

// Object is the HostedCluster itself.
func (c HostedCluster) Object(agentNamespace string) *unstructured.Unstructured {
	return objectf(`{apiVersion: hypershift.openshift.io/%s, kind: HostedCluster, metadata: {namespace: %s, name: %s},
		spec: {platform: {type: Agent, agent: {agentNamespace: %s}}}}`, c.Version, c.Namespace, c.Name, agentNamespace)
}

// NodePool takes a label selector as YAML.
func (c HostedCluster) NodePool(name string, replicas int, selector string) *unstructured.Unstructured {
	return objectf(`{apiVersion: hypershift.openshift.io/%s, kind: NodePool, metadata: {namespace: %s, name: %s},
		spec: {clusterName: %s, replicas: %d, platform: {type: Agent, agent: {agentLabelSelector: %s}}}}`,
		c.Version, c.Namespace, name, c.Name, replicas, selector)
}

// Claim marks an Agent that is yet to be loaded as the provider does, and gives the Machine and the AgentMachine that lead to the pool.
func (c HostedCluster) Claim(pool, machine string, agent *unstructured.Unstructured) []*unstructured.Unstructured {
	agent.SetLabels(labels.Merge(agent.GetLabels(), labels.Set{v1beta1.MachineRefLabel: machine}))
	agent.SetAnnotations(labels.Merge(agent.GetAnnotations(), labels.Set{v1beta1.MachineRefNamespaceAnnotation: c.ControlPlane()}))
	return []*unstructured.Unstructured{
		objectf(`{apiVersion: cluster.x-k8s.io/%s, kind: Machine,
			metadata: {namespace: %s, name: %s, annotations: {hypershift.openshift.io/nodePool: %s/%s}}}`,
			c.Version, c.ControlPlane(), machine, c.Namespace, pool),
		objectf(`{apiVersion: capi-provider.agent-install.openshift.io/%[1]s, kind: AgentMachine, metadata: {namespace: %s, name: %s,
			ownerReferences: [{apiVersion: cluster.x-k8s.io/%[1]s, kind: Machine, name: %[3]s, uid: uid-of-%[3]s}]}}`,
			c.Version, c.ControlPlane(), machine),
	}
}
