// Package watches keeps a controller-runtime cache of the hub, and knows when it can be trusted. A Set lives from one
// full read until the first sign that what it has read no longer holds. It knows no kind of its own.
package watches

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/agent-classifier/agent-classifier/internal/apiclient"
)

// Set is the watches of several kinds.
type Set struct {
	client *apiclient.Client
	// reread ends the set's life, and resumed hears that a watch which labels depend on is back from an outage.
	reread  func(cause error)
	resumed func()
	links   []*link
}

// New makes a Set with no watches.
func New(client *apiclient.Client, reread func(cause error), resumed func()) *Set {
	return &Set{client: client, reread: reread, resumed: resumed}
}

// Watch says what to do with one kind, whose objects are cached as a V.
type Watch[T client.Object, V any] struct {
	Kind apiclient.Kind[T]
	// Keep is called for each object as it is decoded.
	Keep func(T) V
	// Set and Remove are called in order, from one goroutine, and must not block.
	Set    func(V)
	Remove func(types.NamespacedName)
	// Needed, unless nil, says whether labels depend on the kind just now.
	Needed func() bool
	// After, unless nil, has to be true before the kind is listed.
	After func() bool
	// Unconfirmed says that no read of the caller's checks the kind. After an outage its watch then resumes only where the
	// history is proven.
	Unconfirmed bool
	// Stale lets the first list come from the API server's own cache.
	Stale bool
}

// Add adds a watch. It must be called before Run.
func Add[T client.Object, V any](s *Set, w Watch[T, V]) Progress {
	l := &link{plural: w.Kind.Plural(), example: w.Kind.New(), needed: w.Needed}
	if l.needed == nil {
		l.needed = func() bool { return true }
	}
	source := &source[T, V]{Watch: w, set: s, link: l}
	l.informer = toolscache.NewSharedIndexInformerWithOptions(source.listWatch(), &item[V]{},
		toolscache.SharedIndexInformerOptions{ObjectDescription: w.Kind.Name})
	set := func(object any) { w.Set(object.(*item[V]).value) } //nolint:forcetypeassert // The informer checks.
	// Only an informer that has stopped refuses a handler.
	l.handler, _ = l.informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		AddFunc:    set,
		UpdateFunc: func(_, object any) { set(object) },
		DeleteFunc: func(object any) {
			name, _ := toolscache.DeletionHandlingObjectToName(object)
			w.Remove(name.AsNamespacedName())
		},
	})
	s.links = append(s.links, l)
	return Progress{l}
}

// Progress says how far one watch has got.
type Progress struct{ link *link }

// Listed reports whether the kind has been listed in full.
func (p Progress) Listed() bool { return p.link.handler.HasSynced() }

// Absent reports whether the kind has no CRD.
func (p Progress) Absent() bool { return p.link.state().absent }

// Run watches until the context ends.
func (s *Set) Run(ctx context.Context) error {
	informers, err := s.client.NewCache(cache.Options{
		NewInformer: func(_ toolscache.ListerWatcher, example runtime.Object, _ time.Duration, _ toolscache.Indexers) toolscache.SharedIndexInformer {
			i := slices.IndexFunc(s.links, func(l *link) bool { return reflect.TypeOf(l.example) == reflect.TypeOf(example) })
			return s.links[i].informer
		},
		// The sources log their own faults.
		DefaultWatchErrorHandler: func(context.Context, *toolscache.Reflector, error) {},
	})
	if err != nil {
		return err
	}
	for _, l := range s.links {
		if _, err := informers.GetInformer(ctx, l.example); err != nil {
			return fmt.Errorf("watching %s: %w", l.plural, err)
		}
	}
	return informers.Start(ctx)
}

// Read reports whether every kind that labels depend on has been listed in full.
func (s *Set) Read() bool {
	return !slices.ContainsFunc(s.links, func(l *link) bool { return !l.handler.HasSynced() && l.needed() })
}

// Whole reports whether those kinds are being watched, too.
func (s *Set) Whole() bool {
	return !slices.ContainsFunc(s.links, func(l *link) bool { return (!l.state().up || !l.handler.HasSynced()) && l.needed() })
}

// Wait returns once the set is Whole.
func (s *Set) Wait(ctx context.Context) error {
	return await(ctx, s.Whole)
}

func await(ctx context.Context, holds func() bool) error {
	if ctx.Err() != nil || holds() {
		return ctx.Err()
	}
	return wait.PollUntilContextCancel(ctx, 10*time.Millisecond, false, func(context.Context) (bool, error) { return holds(), nil })
}

// Outage names a watch that labels depend on and that has been down for some time, if any. answering says that other
// watches have been up for as long, so that the API server can be told.
func (s *Set) Outage(longerThan time.Duration) (cause string, answering bool) {
	for _, l := range s.links {
		switch state := l.state(); {
		case time.Since(state.since) < longerThan:
		case state.up:
			answering = answering || !state.absent
		case state.fault != nil && cause == "" && l.needed():
			cause = fmt.Sprintf("%s cannot be watched: %v", l.plural, state.fault)
		}
	}
	return cause, answering
}
