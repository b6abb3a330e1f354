package testhub

import (
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

// CRD is a CustomResourceDefinition.
type CRD = apiextensionsv1.CustomResourceDefinition

// CRDSource gives the CRDs that a hub starts with.
type CRDSource func() ([]*CRD, error)

// CRDsIn reads the CRDs in some files or folders.
func CRDsIn(paths ...string) CRDSource {
	return func() ([]*CRD, error) {
		found := envtest.CRDInstallOptions{Paths: paths, ErrorIfPathMissing: true}
		err := envtest.ReadCRDFiles(&found)
		return found.CRDs, err
	}
}

// OurCRDs are those of a standalone installation.
func OurCRDs() ([]*CRD, error) { return CRDsIn(Path("config/crd/bases"))() }

// HubCRDsWithClusterKind are those of a hub to which ClusterAgentClassification was added. Like assisted-service's, the
// AgentClassification CRD validates nothing and prunes the status fields that only we know.
func HubCRDsWithClusterKind() ([]*CRD, error) {
	crds, err := OurCRDs()
	for _, crd := range crds {
		if crd.Spec.Names.Kind == "AgentClassification" {
			loosen(&crd.Spec.Versions[0])
		}
	}
	return crds, err
}

// HubCRDs are those of a hub as assisted-service sets it up, with no ClusterAgentClassification.
func HubCRDs() ([]*CRD, error) {
	crds, err := HubCRDsWithClusterKind()
	return slices.DeleteFunc(crds, func(crd *CRD) bool { return crd.Spec.Names.Kind == "ClusterAgentClassification" }), err
}

func loosen(version *apiextensionsv1.CustomResourceDefinitionVersion) {
	version.AdditionalPrinterColumns = nil
	root := version.Schema.OpenAPIV3Schema
	root.XValidations, root.Required = nil, nil
	text := apiextensionsv1.JSONSchemaProps{Type: "string"}
	root.Properties["spec"] = apiextensionsv1.JSONSchemaProps{
		Type:       "object",
		Required:   []string{"labelKey", "labelValue", "query"},
		Properties: map[string]apiextensionsv1.JSONSchemaProps{"labelKey": text, "labelValue": text, "query": text},
	}
	status := root.Properties["status"]
	status.Required = nil
	delete(status.Properties, "shadowedCount")
	delete(status.Properties, "observedGeneration")
	root.Properties["status"] = status
}
