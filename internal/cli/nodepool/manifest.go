package nodepool

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/agent-classifier/agent-classifier/internal/cli/files"
)

// telling has the field by which a pool is known to take hosts. Every whole manifest has it.
var telling = map[string]string{nodePoolKind: "spec.platform.type", deploymentKind: "spec.template.spec.infrastructureRef.kind"}

// deciding are the optional fields that say which hosts a pool wants, and how many.
var deciding = []string{"agent", "agentLabelSelector", "hostSelector", "matchLabels", "matchExpressions", "replicas", "autoScaling"}

// CheckManifest fails for a pool that would be misread in silence: left out as a patch or another kind, or taken for one that wants any host.
func CheckManifest(object *unstructured.Unstructured) error {
	written := object.GroupVersionKind().GroupKind()
	kind, known := KindOf(written)
	for _, meant := range Kinds {
		if !known && meant.Group == written.Group && files.Resembles(written.Kind, meant.Kind) {
			return fmt.Errorf("there is no kind %q in %s: write %s", written.Kind, meant.Group, meant.Kind)
		}
	}
	if field := telling[kind.Kind]; field != "" {
		if value, _, _ := unstructured.NestedString(object.Object, strings.Split(field, ".")...); value == "" {
			return fmt.Errorf("%s is missing: give whole objects, as `kubectl kustomize` prints them, and no patches", field)
		}
	}
	if !slices.Contains([]string{nodePoolKind, deploymentKind, controlPlaneKind, templateKind}, kind.Kind) {
		return nil
	}
	return files.CheckFields(object, new(kind.New()), deciding...)
}
