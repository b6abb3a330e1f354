package apiclient

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	jsonpatch "github.com/evanphx/json-patch/v5"
	conditionsv1 "github.com/openshift/custom-resource-status/conditions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/printable"
)

const (
	owner      = client.FieldOwner(v1beta1.FieldManager)
	maxRefusal = 240
)

// mergePatch is every patch that the project sends. Its resourceVersion makes it fail with a conflict
// unless the object is still the one that it was decided on.
type mergePatch struct {
	Metadata struct {
		ResourceVersion string             `json:"resourceVersion"`
		Labels          map[string]*string `json:"labels,omitempty"`
		Annotations     map[string]*string `json:"annotations,omitempty"`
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
	ApprovalToken      string                   `json:"approvalToken,omitempty"`
	*ClusterStatusPatch
}

// ClusterStatusPatch is what a cluster-wide rule's status has besides. A nil removes its field.
type ClusterStatusPatch struct {
	// InForce is a merge patch of what is stored.
	InForce       json.RawMessage      `json:"inForce"`
	WaitingCount  *int                 `json:"waitingCount"`
	Values        []v1beta1.ValueCount `json:"values"`
	OmittedValues *int                 `json:"omittedValues"`
}

// Replacing gives the merge patch that turns one spec into another, either of which can be nil.
func Replacing(stored, wanted *v1beta1.InForce) json.RawMessage {
	// The type has nothing that could fail.
	before, _ := json.Marshal(stored)
	after, _ := json.Marshal(wanted)
	if stored != nil && wanted != nil {
		after, _ = jsonpatch.CreateMergePatch(before, after)
	}
	return after
}

func patchOn(resourceVersion string) *mergePatch {
	patch := &mergePatch{}
	patch.Metadata.ResourceVersion = resourceVersion
	return patch
}

func (*mergePatch) Type() types.PatchType { return types.MergePatchType }

func (p *mergePatch) Data(client.Object) ([]byte, error) { return json.Marshal(p) }

// PatchLabels sets some labels and the record of one version of a host, or with nil removes them, and gives the version that this makes.
func (c *Client) PatchLabels(
	ctx context.Context, kind string, host types.NamespacedName, version string, labels map[string]*string, record *string,
) (string, error) {
	patch := patchOn(version)
	patch.Metadata.Labels, patch.Metadata.Annotations = labels, map[string]*string{v1beta1.RecordAnnotation: record}
	body, err := json.Marshal(patch)
	if err != nil {
		return "", err
	}
	// A table without its object is the answer that costs the API server least, and it has the new version.
	resource := Hosts(kind).Resource
	result := c.raw.Patch(patch.Type()).AbsPath("/apis", resource.Group, resource.Version).
		Namespace(host.Namespace).Resource(resource.Resource).Name(host.Name).
		Param("fieldManager", v1beta1.FieldManager).Param("includeObject", string(metav1.IncludeNone)).
		SetHeader("Accept", "application/json;as=Table;g=meta.k8s.io;v=v1,application/json").
		Body(body).Do(ctx)
	if err := result.Error(); err != nil {
		return "", err
	}
	body, _ = result.Raw()
	var answer struct{ Metadata metav1.ListMeta }
	err = json.Unmarshal(body, &answer)
	return answer.Metadata.ResourceVersion, err
}

// PatchMarks stores the finalizers and the controller's annotations that a rule has, and updates the rule from the response.
func (c *Client) PatchMarks(ctx context.Context, rule v1beta1.Classification) error {
	patch := patchOn(rule.GetResourceVersion())
	patch.Metadata.Finalizers = new(rule.GetFinalizers())
	patch.Metadata.Annotations = map[string]*string{v1beta1.StoppedAnnotation: nil, v1beta1.HeldAnnotation: nil}
	for mark := range patch.Metadata.Annotations {
		if value := rule.GetAnnotations()[mark]; value != "" {
			patch.Metadata.Annotations[mark] = &value
		}
	}
	return c.Patch(ctx, rule, patch, owner)
}

// PatchStatus writes a rule's status, and updates the rule from the response.
func (c *Client) PatchStatus(ctx context.Context, rule v1beta1.Classification, status StatusPatch) error {
	patch := patchOn(rule.GetResourceVersion())
	patch.Status = &status
	return c.Status().Patch(ctx, rule, patch, owner)
}

// ErrOldCRD says that a write was pruned.
var ErrOldCRD = errors.New("the ClusterAgentClassification CRD is older than the controller, so apply the CRD of this release")

// StoreInForce puts a spec into the status of a cluster-wide rule, if that is still the spec's generation.
func (c *Client) StoreInForce(ctx context.Context, name string, uid types.UID, spec *v1beta1.InForce) error {
	value, err := json.Marshal(spec)
	if err != nil {
		return err
	}
	rule := &v1beta1.ClusterAgentClassification{ObjectMeta: metav1.ObjectMeta{Name: name}}
	err = c.Status().Patch(ctx, rule, client.RawPatch(types.JSONPatchType, fmt.Appendf(nil, `[
		{"op": "test", "path": "/metadata/uid", "value": %q}, {"op": "test", "path": "/metadata/generation", "value": %d},
		{"op": "add", "path": "/status/inForce", "value": %s}]`, uid, spec.Generation, value)), owner)
	if err == nil && rule.Status.InForce == nil {
		return ErrOldCRD
	}
	return err
}

// IsGone tells an object that does not exist from a server that does not know the path.
func IsGone(err error) bool {
	return apierrors.IsNotFound(err) && !apierrors.IsUnexpectedServerError(err)
}

// address is a URL, an IPv4 address, a name or IPv6 address in brackets, or a name with a port.
var address = regexp.MustCompile(`[\w+-]+://[^\s"]+|(\d+(\.\d+){3}|\B\[[^\s\]]+\])(:\d+)?|[A-Za-z][\w.-]*:\d+\b`)

// Refusal gives the cause of an answer about a write to the named object, and "" for a server that is busy, starting or
// away. It leaves out the name, so that refusals group by cause, and addresses, since Metal3's webhook quotes the BMC's.
func Refusal(err error, name string) string {
	status, answered := errors.AsType[*apierrors.StatusError](err)
	passing := []int32{http.StatusNotFound, http.StatusConflict, http.StatusTooManyRequests, http.StatusServiceUnavailable}
	if !answered || slices.Contains(passing, status.ErrStatus.Code) {
		return ""
	}
	return printable.Line(address.ReplaceAllString(strings.ReplaceAll(err.Error(), ` "`+name+`"`, ""), "(address)"), maxRefusal)
}

// Older reports whether one resourceVersion is from before another of the same kind.
func Older(version, than string) bool {
	order, err := resourceversion.CompareResourceVersion(version, than)
	return err == nil && order < 0
}
