package controllers

import (
	"context"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/fairqueue"
)

const (
	// rereadPace is the least time between two reads of the whole hub. After maxRereads in a row that have not lasted, the
	// least is rereadPause, and labelling counts as stopped meanwhile.
	rereadPace, rereadPause = 2 * time.Second, 30 * time.Second
	maxRereads              = 5
)

// lane labels one kind of host, by the rules that target it. Lanes share only the query workers, so a fault of one kind
// stops no other, and one that is not open costs nothing.
type lane struct {
	*State

	target                 classify.Target
	labelQueue, rulesQueue *fairqueue.Queue[ctrl.Request]
	// opened is closed by open.
	opened chan struct{}
	open   func()
	view   atomic.Pointer[view]
	// hostIsRead is set for good by the first rule that reads $host. Until then no host is described.
	hostIsRead atomic.Bool
}

func newLane(s *State, target classify.Target) *lane {
	l := &lane{State: s, target: target, opened: make(chan struct{})}
	namespaceOf := func(request ctrl.Request) string { return request.Namespace }
	l.labelQueue, l.rulesQueue = fairqueue.New(l.controller("labels"), namespaceOf), fairqueue.New(l.controller("rules"), namespaceOf)
	l.open = sync.OnceFunc(func() { close(l.opened) })
	return l
}

// controller names one of the lane's two, in logs and metrics.
func (l *lane) controller(job string) string {
	if l.target == classify.Agents {
		return "agent-classifier-" + job
	}
	return "agent-classifier-" + strings.ToLower(l.target.String()) + "-" + job
}

// run keeps a view, from when the lane is opened until the context ends.
func (l *lane) run(ctx context.Context) {
	defer l.labelQueue.ShutDown()
	defer l.rulesQueue.ShutDown()
	select {
	case <-l.opened:
	case <-ctx.Done():
	}
	brief := 0
	wait.NonSlidingUntilWithContext(ctx, func(ctx context.Context) {
		v, start := newView(ctx, l), time.Now()
		l.view.Store(v)
		if cause := v.run(); ctx.Err() == nil {
			log.FromContext(ctx).Info("Reading the hub again", "target", l.target.String(), "cause", cause.Error())
		}
		if brief++; time.Since(start) > rereadPause {
			brief = 0
		} else if brief >= maxRereads {
			v.exhausted.Store(true)
			select {
			case <-time.After(rereadPause):
			case <-ctx.Done():
			}
		}
	}, rereadPace)
}

// inView runs a reconcile that ends with the view. That is no failure, since the next view wakes everything.
func (l *lane) inView(ctx context.Context, do func(context.Context, *view) (ctrl.Result, error)) (ctrl.Result, error) {
	v := l.view.Load()
	if v == nil || v.ctx.Err() != nil {
		return ctrl.Result{}, nil
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(v.ctx, cancel)()
	result, err := do(ctx, v)
	if ctx.Err() != nil {
		return ctrl.Result{}, nil
	}
	return result, err
}
