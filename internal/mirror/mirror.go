// Package mirror feeds the API server's objects to callbacks, and knows when that picture is whole.
// Unlike an informer it keeps no copy of the objects. It knows no kind of its own.
package mirror

import (
	"context"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// reconnect is far shorter than client-go's 30 s, since all labelling waits for the last watch to return.
var reconnect = wait.Backoff{Duration: 200 * time.Millisecond, Cap: 2 * time.Second, Steps: 5, Factor: 2, Jitter: 0.5}

// Mirror is a set of watches.
type Mirror struct {
	reflectors []*cache.Reflector

	mu     sync.Mutex
	behind sets.Set[*link]
	// whole is closed while no watch is behind.
	whole  chan struct{}
	synced bool
}

// New makes a Mirror with no watches.
func New() *Mirror {
	return &Mirror{behind: sets.New[*link](), whole: make(chan struct{})}
}

// Handler receives the objects of one kind, in order and from one goroutine.
type Handler[T client.Object] struct {
	Set    func(T)
	Remove func(types.NamespacedName)
}

// Add adds a watch. It must be called before Run.
func Add[T client.Object](m *Mirror, name string, source *cache.ListWatch, handler Handler[T]) {
	link := &link{mirror: m, source: source}
	m.behind.Insert(link)
	var expected T
	m.reflectors = append(m.reflectors, cache.NewReflectorWithOptions(link.listWatch(), expected,
		&store[T]{handler: handler, known: sets.New[types.NamespacedName]()},
		cache.ReflectorOptions{Name: name, TypeDescription: name, Backoff: &reconnect}))
}

// Run watches until the context ends.
func (m *Mirror) Run(ctx context.Context) {
	var running sync.WaitGroup
	for _, reflector := range m.reflectors {
		running.Go(func() { reflector.RunWithContext(ctx) })
	}
	running.Wait()
}

// Wait returns once every kind has been listed in full and its watch is connected.
func (m *Mirror) Wait(ctx context.Context) error {
	m.mu.Lock()
	whole := m.whole
	m.mu.Unlock()
	select {
	case <-whole:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Synced reports whether the picture has ever been whole.
func (m *Mirror) Synced() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.synced
}

func (m *Mirror) fallBehind(l *link) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.behind) == 0 {
		m.whole = make(chan struct{})
	}
	m.behind.Insert(l)
}

func (m *Mirror) catchUp(l *link) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.behind.Has(l) && len(m.behind.Delete(l)) == 0 {
		m.synced = true
		close(m.whole)
	}
}
