package fleet

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
	conditionsv1 "github.com/openshift/custom-resource-status/conditions/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/hardware"
)

// Saved gives an object of a dump. It can be called on any goroutine.
type Saved func() (jsontext.Value, error)

// savedID orders a dump by kind, namespace and name.
type savedID struct {
	kind string
	types.NamespacedName
}

// Save gives the objects from which FromDump makes the same picture. Each is made from the typed value that was read, so
// it has no field that the commands lack. The hosts must not have been described.
func (p *Picture) Save() []Saved {
	saved := []Saved{save(factsKind.GroupVersion().String(), factsKind.Kind, p.facts)}
	for _, id := range slices.SortedFunc(maps.Keys(p.saved), func(a, b savedID) int {
		return cmp.Or(strings.Compare(a.kind, b.kind), classify.CompareIDs(a.NamespacedName, b.NamespacedName))
	}) {
		saved = append(saved, p.saved[id])
	}
	for _, name := range slices.Sorted(maps.Keys(p.Namespaces)) {
		saved = append(saved, save("v1", "Namespace", func() *corev1.Namespace { return p.namespaceToSave(name) }))
	}
	for _, host := range p.Hosts {
		if host.bareMetal != nil {
			saved = append(saved, host.saveBareMetal()...)
		} else {
			saved = append(saved, save(v1beta1.GroupVersion.String(), v1beta1.AgentKind, host.toSave))
		}
	}
	return saved
}

// stable keeps a pointer to an empty value, such as labelValue: "", as Kubernetes does.
var stable = json.JoinOptions(json.Deterministic(true), jsontext.ReorderRawObjects(true), jsontext.AllowInvalidUTF8(true),
	json.OmitZeroStructFields(true), jsonv1.OmitEmptyWithLegacySemantics(true))

// save puts the kind before the fields of an object that has none.
func save[T any](apiVersion, kind string, object func() T) Saved {
	return func() (jsontext.Value, error) {
		fields, err := json.Marshal(object(), stable)
		if err != nil {
			return nil, err
		}
		return json.Marshal(struct {
			APIVersion string         `json:"apiVersion"`
			Kind       string         `json:"kind"`
			Fields     jsontext.Value `json:",embed"` //nolint:staticcheck // It knows only the options of encoding/json.
		}{apiVersion, kind, fields})
	}
}

// namespaceToSave has one writer, which has applied the labels that would not last.
func (p *Picture) namespaceToSave(name string) *corev1.Namespace {
	set := maps.Clone(p.Namespaces[name])
	delete(set, corev1.LabelMetadataName)
	saved := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: set}}
	if applied := slices.DeleteFunc(slices.Collect(maps.Keys(set)), p.lasting[name].Has); len(applied) < len(set) {
		saved.ManagedFields = []metav1.ManagedFieldsEntry{{Operation: metav1.ManagedFieldsOperationApply, FieldsV1: classify.LabelFields(applied)}}
	}
	return saved
}

func (h *Host) toSave() *v1beta1.Agent {
	saved := &v1beta1.Agent{ObjectMeta: h.metadataToSave(h.agent.Annotations), Spec: h.agent.Spec, Status: h.agent.Status}
	saved.Status.Conditions = slices.DeleteFunc(slices.Clone(saved.Status.Conditions), func(condition v1beta1.AgentCondition) bool {
		alone := v1beta1.Agent{Status: v1beta1.AgentStatus{Conditions: []v1beta1.AgentCondition{condition}}}
		return alone.Claim() == v1beta1.Claim{}
	})
	slices.SortFunc(saved.Status.Conditions, func(a, b v1beta1.AgentCondition) int { return strings.Compare(a.Type, b.Type) })
	return saved
}

func (h *Host) metadataToSave(annotations map[string]string) metav1.ObjectMeta {
	saved := metav1.ObjectMeta{Namespace: h.Namespace, Name: h.Name, Labels: h.Labels, Annotations: savedAnnotations(annotations)}
	// Even an entry that owns nothing says that the writers are known.
	recorded := classify.HostOfMetadata(h.Target, &saved).Written
	var managed []string
	for _, key := range h.Written {
		if !slices.Contains(recorded, key) {
			managed = append(managed, classify.LabelName(key))
		}
	}
	if len(managed) > 0 || h.Record == "" && !h.WritersUnknown {
		saved.ManagedFields = []metav1.ManagedFieldsEntry{{Manager: v1beta1.FieldManager, FieldsV1: classify.LabelFields(managed)}}
	}
	return saved
}

// savedAnnotations takes those that are left of a trimmed Agent.
func savedAnnotations(trimmed map[string]string) map[string]string {
	saved := maps.Clone(trimmed)
	maps.DeleteFunc(saved, func(annotation, _ string) bool {
		_, isPin := classify.PinnedKey(annotation)
		return !isPin && strings.Contains(annotation, v1beta1.PinPrefix)
	})
	if report, ok := saved[v1beta1.InventoryAnnotation]; ok {
		saved[v1beta1.InventoryAnnotation] = string(hardware.TrimAnnotation([]byte(report)))
	}
	if record := saved[v1beta1.RecordAnnotation]; record != "" {
		saved[v1beta1.RecordAnnotation] = classify.ParseRecord(record).String()
	}
	return saved
}

// ruleToSave takes a trimmed rule.
func ruleToSave(rule v1beta1.Classification, held bool) v1beta1.Classification {
	meta := metav1.ObjectMeta{
		Namespace: rule.GetNamespace(), Name: rule.GetName(), UID: rule.GetUID(), Generation: rule.GetGeneration(),
		CreationTimestamp: rule.GetCreationTimestamp(), DeletionTimestamp: rule.GetDeletionTimestamp(), Annotations: rule.GetAnnotations(),
	}
	var saved v1beta1.Classification
	switch rule := rule.(type) {
	case *v1beta1.AgentClassification:
		saved = &v1beta1.AgentClassification{ObjectMeta: meta, Spec: rule.Spec}
	case *v1beta1.ClusterAgentClassification:
		saved = &v1beta1.ClusterAgentClassification{
			ObjectMeta: meta, Spec: rule.Spec, Status: v1beta1.ClusterAgentClassificationStatus{InForce: rule.Status.InForce},
		}
	}
	status := saved.GetStatus()
	status.ObservedGeneration = rule.GetStatus().ObservedGeneration
	if ready := conditionsv1.FindStatusCondition(rule.GetStatus().Conditions, v1beta1.ReadyCondition); ready != nil {
		status.Conditions = []conditionsv1.Condition{{Type: ready.Type, Status: ready.Status, Reason: ready.Reason}}
		if held {
			status.Conditions[0].Message = ready.Message
		}
	}
	return saved
}
