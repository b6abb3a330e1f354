package controllers

import (
	"context"
	"time"

	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

const (
	// writers is the number of writes that each reconciler has in flight: enough to keep an API server busy.
	writers = 8

	minRetry = 50 * time.Millisecond
	maxRetry = 30 * time.Second
)

type queue = priorityqueue.PriorityQueue[reconcile.Request]

// addController runs a reconciler on the leader. Once the hub has been read in full, connect is given its queue.
func (s *State) addController(mgr ctrl.Manager, name string, reconciler reconcile.Reconciler, connect func(queue)) error {
	fromLedger := source.Func(func(ctx context.Context, q workqueue.TypedRateLimitingInterface[reconcile.Request]) error {
		go func() {
			if s.mirror.Wait(ctx) == nil {
				connect(q.(queue)) //nolint:forcetypeassert // The options below ask for one.
			}
		}()
		return nil
	})
	return ctrl.NewControllerManagedBy(mgr).
		Named(name).
		WatchesRawSource(fromLedger).
		WithOptions(controller.Options{
			MaxConcurrentReconciles: writers,
			UsePriorityQueue:        new(true),
			RateLimiter:             workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](minRetry, maxRetry),
		}).
		Complete(reconcile.Func(func(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
			// Nothing is decided while a watch is down.
			var result reconcile.Result
			err := s.mirror.Wait(ctx)
			if err == nil {
				result, err = reconciler.Reconcile(ctx, request)
			}
			if ctx.Err() != nil {
				return reconcile.Result{}, nil //nolint:nilerr // Shutting down is no failure.
			}
			return result, err
		}))
}
