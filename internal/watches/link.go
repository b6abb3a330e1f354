package watches

import (
	"errors"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/watch"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

var errNoAnswer = errors.New("the API server does not answer")

// link is one kind's informer, and whether its watch is connected.
type link struct {
	plural   string
	example  client.Object
	needed   func() bool
	informer toolscache.SharedIndexInformer
	handler  toolscache.ResourceEventHandlerRegistration

	mu  sync.Mutex
	now linkState
}

type linkState struct {
	// absent says that the kind has no CRD, which counts as up.
	up, absent bool
	since      time.Time
	// fault is why the link is down. It is nil while the first list is merely under way.
	fault error
}

func (l *link) state() linkState {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.now
}

func (l *link) set(state linkState) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.now, l.now.since = state, time.Now()
}

// fail reports whether this is the first error of an outage, which then stands for all.
func (l *link) fail(err error) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.now.fault == nil {
		l.now.since = time.Now()
	} else if !errors.Is(l.now.fault, errNoAnswer) {
		return false
	}
	l.now.up, l.now.fault = false, err
	return true
}

// connect has the link up until the informer stops the watch, as it does however that ends.
func (l *link) connect(events watch.Interface, absent bool) watch.Interface {
	l.set(linkState{up: true, absent: absent})
	return connection{events, sync.OnceFunc(func() { l.set(linkState{fault: errNoAnswer}) })}
}

type connection struct {
	watch.Interface

	disconnect func()
}

func (c connection) Stop() {
	c.disconnect()
	c.Interface.Stop()
}
