package v1beta1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// The API group and version, which are assisted-service's.
const (
	Group   = "agent-install.openshift.io"
	Version = "v1beta1"
)

// GroupVersion is the group and version of every kind in this package.
var GroupVersion = schema.GroupVersion{Group: Group, Version: Version}

// AddToScheme registers the kinds in this package.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion,
		&Agent{}, &AgentList{},
		&AgentClassification{}, &AgentClassificationList{},
		&ClusterAgentClassification{}, &ClusterAgentClassificationList{},
	)
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}
