// Package v1beta1 holds the API types and the names that users meet: labels, annotations and conditions.
// It depends on nothing else in this module.
//
// On a hub assisted-service owns the Agent and AgentClassification CRDs, so only ClusterAgentClassification can gain a
// version there. A new optional field needs none. For a v1:
//
//  1. Add it, served but not stored. If its schema differs, add a conversion webhook with v1beta1 as the hub, and have the
//     certificate rotator give the CRD its CA. Release this, so that the next release can be rolled back.
//  2. In the next release, make v1 the storage version and deprecate v1beta1. Have users `kubectl replace` each stored rule,
//     and then set the CRD's status.storedVersions to ["v1"].
//  3. Remove v1beta1 only when no supported release stores it, together with those releases' fixtures.
//
// +kubebuilder:object:generate=true
// +groupName=agent-install.openshift.io
package v1beta1
