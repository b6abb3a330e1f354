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
	"k8s.io/apimachinery/pkg/runtime/schema"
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

// Load creates hosts of either kind as their controllers do: first the object, then its status. Their namespaces must exist.
func (h *Hub) Load(ctx context.Context, hosts ...*unstructured.Unstructured) error {
	return Parallel(ctx, len(hosts), func(ctx context.Context, i int) error {
		host := &unstructured.Unstructured{Object: maps.Clone(hosts[i].Object)}
		status, hasStatus := host.Object["status"]
		delete(host.Object, "status")
		err := h.Client.Create(ctx, host)
		if err == nil && hasStatus {
			err = h.patchStatus(ctx, host, types.MergePatchType, map[string]any{"status": status})
		}
		if err != nil {
			return fmt.Errorf("loading %s %s: %w", hosts[i].GetKind(), hosts[i].GetName(), err)
		}
		return nil
	})
}

// SetStatus replaces the status of the stored host of that name, and so its inventory, with the given host's.
func (h *Hub) SetStatus(ctx context.Context, host *unstructured.Unstructured) error {
	patch := []map[string]any{{"op": "add", "path": "/status", "value": host.Object["status"]}}
	return h.patchStatus(ctx, host, types.JSONPatchType, patch)
}

func (h *Hub) patchStatus(ctx context.Context, host *unstructured.Unstructured, kind types.PatchType, patch any) error {
	data, err := json.Marshal(patch)
	if err != nil {
		return err
	}
	return h.Client.Status().Patch(ctx, Metadata(host.GroupVersionKind(), client.ObjectKeyFromObject(host)), client.RawPatch(kind, data))
}

// Metadata names an object in a request whose answer need not hold more than its metadata.
func Metadata(kind schema.GroupVersionKind, key client.ObjectKey) *metav1.PartialObjectMetadata {
	return &metav1.PartialObjectMetadata{
		TypeMeta:   metav1.TypeMeta{APIVersion: kind.GroupVersion().String(), Kind: kind.Kind},
		ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name},
	}
}

// AgentMetadata is the Metadata of an Agent.
func AgentMetadata(agent client.ObjectKey) *metav1.PartialObjectMetadata {
	return Metadata(v1beta1.GroupVersion.WithKind("Agent"), agent)
}
