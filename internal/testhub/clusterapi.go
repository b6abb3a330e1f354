package testhub

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// WithClusterAPI adds stand-ins for the CRDs that lead from a pool of Cluster API to its BareMetalHosts, all in one version.
func WithClusterAPI(source CRDSource, version string) CRDSource {
	return func() ([]*CRD, error) {
		crds, err := source()
		return append(crds,
			standIn(schema.GroupVersionKind{Group: "cluster.x-k8s.io", Version: version, Kind: "MachineDeployment"}),
			standIn(schema.GroupVersionKind{Group: "controlplane.cluster.x-k8s.io", Version: version, Kind: "KubeadmControlPlane"}),
			standIn(schema.GroupVersionKind{Group: "infrastructure.cluster.x-k8s.io", Version: version, Kind: "Metal3MachineTemplate"}),
			standIn(schema.GroupVersionKind{Group: "infrastructure.cluster.x-k8s.io", Version: version, Kind: "Metal3Machine"})), err
	}
}

// Metal3Cluster makes the objects of a cluster on Metal3, in a version of WithClusterAPI.
type Metal3Cluster struct{ Version, Namespace string }

// Template is a Metal3MachineTemplate. It takes a hostSelector as YAML.
func (c Metal3Cluster) Template(name, selector string) *unstructured.Unstructured {
	return objectf(`{apiVersion: infrastructure.cluster.x-k8s.io/%s, kind: Metal3MachineTemplate, metadata: {namespace: %s, name: %s},
		spec: {template: {spec: {hostSelector: %s}}}}`, c.Version, c.Namespace, name, selector)
}

// Deployment is a MachineDeployment.
func (c Metal3Cluster) Deployment(name string, replicas int, template string) *unstructured.Unstructured {
	return objectf(`{apiVersion: cluster.x-k8s.io/%s, kind: MachineDeployment, metadata: {namespace: %s, name: %s},
		spec: {replicas: %d, template: {spec: %s}}}`, c.Version, c.Namespace, name, replicas, madeFrom(template))
}

// ControlPlane is a KubeadmControlPlane.
func (c Metal3Cluster) ControlPlane(name string, replicas int, template string) *unstructured.Unstructured {
	machines := madeFrom(template)
	if c.Version != "v1beta1" {
		machines = "{spec: " + machines + "}"
	}
	return objectf(`{apiVersion: controlplane.cluster.x-k8s.io/%s, kind: KubeadmControlPlane, metadata: {namespace: %s, name: %s},
		spec: {replicas: %d, machineTemplate: %s}}`, c.Version, c.Namespace, name, replicas, machines)
}

func madeFrom(template string) string {
	return "{infrastructureRef: {kind: Metal3MachineTemplate, name: " + template + "}}"
}

// Machine is the Metal3Machine that a claimed BareMetalHost names, as a member of a Deployment or a ControlPlane.
func (c Metal3Cluster) Machine(pool, host *unstructured.Unstructured) *unstructured.Unstructured {
	name, _, _ := unstructured.NestedString(host.Object, "spec", "consumerRef", "name")
	label := "deployment-name"
	if pool.GetKind() == "KubeadmControlPlane" {
		label = "control-plane-name"
	}
	return objectf(`{apiVersion: infrastructure.cluster.x-k8s.io/%s, kind: Metal3Machine,
		metadata: {namespace: %s, name: %s, labels: {cluster.x-k8s.io/%s: %s}}}`, c.Version, c.Namespace, name, label, pool.GetName())
}
