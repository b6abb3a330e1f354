package fleet

import (
	"cmp"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/agent-classifier/agent-classifier/internal/apiclient"
	"github.com/agent-classifier/agent-classifier/internal/cli/files"
	"github.com/agent-classifier/agent-classifier/internal/inventory"
)

// addSurroundings takes a Namespace, one of the hub's CRDs or one of nodepool.Kinds, and ignores any other object.
func (p *Picture) addSurroundings(object *unstructured.Unstructured, namespace string) error {
	id := types.NamespacedName{Namespace: cmp.Or(object.GetNamespace(), namespace), Name: object.GetName()}
	switch object.GroupVersionKind().GroupKind() {
	case schema.GroupKind{Kind: "Namespace"}:
		p.addNamespace(object)
	case apiextensionsv1.Kind("CustomResourceDefinition"):
		if id.Name == apiclient.AgentCRD || id.Name == apiclient.RuleCRD {
			return p.addDefinition(object)
		}
	default:
		return p.addPoolObject(id, object)
	}
	return nil
}

func (p *Picture) addDefinition(object *unstructured.Unstructured) error {
	var crd apiextensionsv1.CustomResourceDefinition
	err := files.Decode(object, &crd)
	if err == nil && crd.Name == apiclient.RuleCRD {
		p.OnHub = apiclient.IsHubs(&crd)
	} else if err == nil {
		p.Schema, err = inventory.SchemaOf(&crd)
	}
	return err
}
