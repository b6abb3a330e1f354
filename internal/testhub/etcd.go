package testhub

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/discovery"
)

// BackUpEtcd keeps a copy of all that the hub stores, for RestoreEtcd. The hub is down meanwhile.
func (h *Hub) BackUpEtcd(ctx context.Context) error {
	return h.copyWhileDown(ctx, h.env.ControlPlane.Etcd.DataDir, h.etcdBackup())
}

// RestoreEtcd takes the hub back to its last backup, resourceVersions included, and returns once it is ready.
func (h *Hub) RestoreEtcd(ctx context.Context) error {
	return h.copyWhileDown(ctx, h.etcdBackup(), h.env.ControlPlane.Etcd.DataDir)
}

func (h *Hub) etcdBackup() string { return filepath.Join(h.Dir, "etcd-backup") }

func (h *Hub) copyWhileDown(ctx context.Context, from, to string) error {
	server, etcd := h.env.ControlPlane.GetAPIServer(), h.env.ControlPlane.Etcd
	if err := errors.Join(server.Stop(), etcd.Stop()); err != nil {
		return err
	}
	if err := errors.Join(os.RemoveAll(to), os.CopyFS(to, os.DirFS(from))); err != nil {
		return err
	}
	if err := etcd.Start(); err != nil {
		return err
	}
	if err := server.Start(); err != nil {
		return err
	}
	return h.awaitReady(ctx)
}

// awaitReady waits as a load balancer does. envtest waits only until the API server is alive.
func (h *Hub) awaitReady(ctx context.Context) error {
	raw, err := discovery.NewDiscoveryClientForConfig(h.Config)
	if err != nil {
		return err
	}
	return wait.PollUntilContextTimeout(ctx, 50*time.Millisecond, patience, true, func(ctx context.Context) (bool, error) {
		return raw.RESTClient().Get().AbsPath("/readyz").Do(ctx).Error() == nil, nil
	})
}
