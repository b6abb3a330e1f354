package testhub

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
)

// Connections is how many requests Parallel keeps in flight.
const Connections = 8

// Parallel calls do for 0 to n-1, and stops at the first error.
func Parallel(ctx context.Context, n int, do func(ctx context.Context, i int) error) error {
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(Connections)
	for i := 0; i < n && groupCtx.Err() == nil; i++ {
		group.Go(func() error { return do(groupCtx, i) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

// CreateNamespace creates a namespace unless it exists.
func (h *Hub) CreateNamespace(ctx context.Context, name string) error {
	return client.IgnoreAlreadyExists(h.Client.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}))
}

// Load creates Agents as assisted-service does: first the object, then its status. Their namespaces must exist.
func (h *Hub) Load(ctx context.Context, agents ...*unstructured.Unstructured) error {
	return Parallel(ctx, len(agents), func(ctx context.Context, i int) error {
		agent := &unstructured.Unstructured{Object: maps.Clone(agents[i].Object)}
		status, hasStatus := agent.Object["status"]
		delete(agent.Object, "status")
		err := h.Client.Create(ctx, agent)
		if err == nil && hasStatus {
			err = h.patchStatus(ctx, client.ObjectKeyFromObject(agent), types.MergePatchType, map[string]any{"status": status})
		}
		if err != nil {
			return fmt.Errorf("loading Agent %s: %w", agents[i].GetName(), err)
		}
		return nil
	})
}

// SetStatus replaces the status of the stored Agent of that name, and so its inventory, with the given Agent's.
func (h *Hub) SetStatus(ctx context.Context, agent *unstructured.Unstructured) error {
	patch := []map[string]any{{"op": "add", "path": "/status", "value": agent.Object["status"]}}
	return h.patchStatus(ctx, client.ObjectKeyFromObject(agent), types.JSONPatchType, patch)
}

func (h *Hub) patchStatus(ctx context.Context, agent client.ObjectKey, kind types.PatchType, patch any) error {
	data, err := json.Marshal(patch)
	if err != nil {
		return err
	}
	return h.Client.Status().Patch(ctx, AgentMetadata(agent), client.RawPatch(kind, data))
}

// AgentMetadata names an Agent in a request whose answer need not hold more than its metadata.
func AgentMetadata(agent client.ObjectKey) *metav1.PartialObjectMetadata {
	return &metav1.PartialObjectMetadata{
		TypeMeta:   metav1.TypeMeta{APIVersion: v1beta1.GroupVersion.String(), Kind: "Agent"},
		ObjectMeta: metav1.ObjectMeta{Namespace: agent.Namespace, Name: agent.Name},
	}
}
