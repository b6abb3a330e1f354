package mirror

import (
	"context"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
)

// maxReplay is the longest that a reconnected watch is given to deliver what it missed. The API marks no end to that.
const maxReplay = 250 * time.Millisecond

// link tells the mirror when one kind's watch is connected. Only its reflector's goroutine calls it.
type link struct {
	mirror *Mirror
	source *cache.ListWatch
	// current is when the kind was last known to be up to date.
	current time.Time
}

func (l *link) listWatch() cache.ListerWatcher {
	return cache.ToListWatcherWithWatchListSemantics(&cache.ListWatch{ListWithContextFunc: l.list, WatchFuncWithContext: l.watch}, l)
}

// IsWatchListSemanticsUnSupported makes the reflector list and then watch, the one way that every API server has.
func (*link) IsWatchListSemanticsUnSupported() bool { return true }

func (l *link) list(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
	list, err := l.source.ListWithContext(ctx, options)
	l.current = time.Now()
	return list, err
}

func (l *link) watch(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
	events, err := l.source.WatchWithContext(ctx, options)
	if err != nil {
		return nil, err
	}
	c := &connection{Interface: events, link: l}
	time.AfterFunc(min(time.Since(l.current), maxReplay), c.replayed)
	return c, nil
}

// connection is one watch request. The reflector stops it however it ends.
type connection struct {
	watch.Interface

	link     *link
	mu       sync.Mutex
	caughtUp bool
	stopped  bool
}

func (c *connection) replayed() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.stopped {
		c.caughtUp = true
		c.link.mirror.catchUp(c.link)
	}
}

func (c *connection) Stop() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.caughtUp && !c.stopped {
		c.link.current = time.Now()
		c.link.mirror.fallBehind(c.link)
	}
	c.stopped = true
	c.Interface.Stop()
}
