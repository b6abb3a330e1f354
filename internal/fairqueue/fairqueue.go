// Package fairqueue is a work queue in which no namespace waits for another's backlog. It knows nothing of the work.
//
// Namespaces are served in rounds. In each, a namespace may use a quantum of time, and one that overdraws sits out as
// many rounds as that takes to repay. Within a round the latest to arrive goes first, so a little work is done at once
// however many namespaces have a lot.
package fairqueue

import (
	"time"

	"k8s.io/client-go/util/workqueue"
)

const (
	minRetry = 50 * time.Millisecond
	maxRetry = 30 * time.Second
)

// Queue is client-go's rate-limited work queue, in a fair order.
type Queue[T comparable] struct {
	workqueue.TypedRateLimitingInterface[T]

	order *order[T]
}

// New makes a queue, whose name is that of its metrics.
func New[T comparable](name string, namespaceOf func(T) string) *Queue[T] {
	o := newOrder(namespaceOf)
	plain := workqueue.NewTypedWithConfig(workqueue.TypedQueueConfig[T]{Name: name, Queue: o})
	delaying := workqueue.NewTypedDelayingQueueWithConfig(workqueue.TypedDelayingQueueConfig[T]{Name: name, Queue: plain})
	return &Queue[T]{order: o, TypedRateLimitingInterface: workqueue.NewTypedRateLimitingQueueWithConfig(
		workqueue.NewTypedItemExponentialFailureRateLimiter[T](minRetry, maxRetry),
		workqueue.TypedRateLimitingQueueConfig[T]{DelayingQueue: delaying})}
}

// Put adds an item. An urgent one goes before the rest of its namespace's, and brings that forward by a few rounds.
func (q *Queue[T]) Put(item T, urgent bool) {
	if urgent {
		q.order.hurry(item)
	}
	q.Add(item)
}

// Charge counts the time that an item took against its namespace. Uncharged, all items count the same.
func (q *Queue[T]) Charge(item T, took time.Duration) { q.order.charge(item, took) }
