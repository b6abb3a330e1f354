package apiclient

import (
	"context"
	"encoding/json"

	conditionsv1 "github.com/openshift/custom-resource-status/conditions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/classify"
)

const owner = client.FieldOwner(v1beta1.FieldManager)

// mergePatch is every patch that the project sends. Its resourceVersion makes it fail with a conflict
// unless the object is still the one that it was decided on.
type mergePatch struct {
	Metadata struct {
		ResourceVersion string             `json:"resourceVersion"`
		Labels          map[string]*string `json:"labels,omitempty"`
		Finalizers      *[]string          `json:"finalizers,omitempty"`
	} `json:"metadata"`
	Status *StatusPatch `json:"status,omitempty"`
}

// StatusPatch is a rule's status in which nil counts stay as they are stored.
type StatusPatch struct {
	ObservedGeneration int64                    `json:"observedGeneration"`
	Conditions         []conditionsv1.Condition `json:"conditions"`
	MatchedCount       *int                     `json:"matchedCount,omitempty"`
	ErrorCount         *int                     `json:"errorCount,omitempty"`
	ShadowedCount      *int                     `json:"shadowedCount,omitempty"`
}

func patchOn(resourceVersion string) *mergePatch {
	patch := &mergePatch{}
	patch.Metadata.ResourceVersion = resourceVersion
	return patch
}

func (*mergePatch) Type() types.PatchType { return types.MergePatchType }

func (p *mergePatch) Data(client.Object) ([]byte, error) { return json.Marshal(p) }

// PatchLabels changes an Agent's classification labels and nothing else, and gives the host as it then is.
func (c *Client) PatchLabels(ctx context.Context, host *classify.Host, changes classify.Changes) (*classify.Host, error) {
	patch := patchOn(host.ResourceVersion)
	patch.Metadata.Labels = make(map[string]*string, len(changes))
	for key, label := range changes {
		var value *string
		if label.Present {
			value = &label.Value
		}
		patch.Metadata.Labels[v1beta1.LabelPrefix+key] = value
	}
	body, err := json.Marshal(patch)
	if err != nil {
		return nil, err
	}
	// A table without its object is the answer that costs the API server least, and it has the new version.
	result := c.agents.Patch(patch.Type()).
		Namespace(host.Namespace).Resource(v1beta1.AgentResource).Name(host.Name).
		Param("fieldManager", v1beta1.FieldManager).Param("includeObject", string(metav1.IncludeNone)).
		SetHeader("Accept", "application/json;as=Table;g=meta.k8s.io;v=v1,application/json").
		Body(body).Do(ctx)
	if err := result.Error(); err != nil {
		return nil, err
	}
	body, _ = result.Raw()
	var answer struct{ Metadata metav1.ListMeta }
	if err := json.Unmarshal(body, &answer); err != nil {
		return nil, err
	}
	return host.After(changes, answer.Metadata.ResourceVersion), nil
}

// PatchFinalizers stores the finalizers that a rule has, and updates the rule from the response.
func (c *Client) PatchFinalizers(ctx context.Context, rule v1beta1.Classification) error {
	patch := patchOn(rule.GetResourceVersion())
	patch.Metadata.Finalizers = new(rule.GetFinalizers())
	return c.Patch(ctx, rule, patch, owner)
}

// PatchStatus writes a rule's status, and updates the rule from the response.
func (c *Client) PatchStatus(ctx context.Context, rule v1beta1.Classification, status StatusPatch) error {
	patch := patchOn(rule.GetResourceVersion())
	patch.Status = &status
	return c.Status().Patch(ctx, rule, patch, owner)
}
