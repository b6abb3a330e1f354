package watches

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/agent-classifier/agent-classifier/internal/apiclient"
)

const (
	// renewal is the longest that a watch can be down and count as merely late. Each ends every few minutes.
	renewal     = 250 * time.Millisecond
	installPoll = 3 * time.Second
)

// reconnect is far shorter than an informer's own 30 s, since all labelling waits for the last watch to return.
var reconnect = wait.Backoff{Duration: 250 * time.Millisecond, Cap: 1500 * time.Millisecond, Steps: 5, Factor: 2, Jitter: 0.3}

// source lists and watches one kind for its informer. It tries until it succeeds, so a failed read is never an empty one.
type source[T client.Object, V any] struct {
	Watch[T, V]

	set  *Set
	link *link
	// listed and absent are about the last list, and fresh says that no watch has followed it yet.
	listed, absent, fresh bool
	last                  atomic.Pointer[witness]
}

func (s *source[T, V]) listWatch() toolscache.ListerWatcher {
	return toolscache.ToListWatcherWithWatchListSemantics(&toolscache.ListWatch{ListWithContextFunc: s.list, WatchFuncWithContext: s.watch}, s)
}

// IsWatchListSemanticsUnSupported makes the informer list and then watch, the one way that every API server has.
func (*source[T, V]) IsWatchListSemanticsUnSupported() bool { return true }

func (s *source[T, V]) list(ctx context.Context, _ metav1.ListOptions) (runtime.Object, error) {
	if s.listed && s.link.needed() {
		// That is also how a restore looks when it is done by the book.
		return nil, s.giveUp(ctx, errors.New("their watch cannot be resumed"))
	}
	if s.After != nil && await(ctx, s.After) != nil {
		return nil, ctx.Err()
	}
	var options metav1.ListOptions
	if s.Stale {
		options.ResourceVersion = "0"
	}
	list := &metav1.List{}
	err := s.persist(ctx, func() (err error) {
		newest := &witness{}
		list.Items = nil
		list.ResourceVersion, err = s.Kind.Each(ctx, s.set.client, metav1.NamespaceAll, options, func(object T) {
			list.Items = append(list.Items, runtime.RawExtension{Object: s.itemOf(object)})
			if !apiclient.Older(object.GetResourceVersion(), newest.version) {
				newest = witnessOf(object, false)
			}
		})
		s.last.Store(newest)
		if s.absent = errors.Is(err, apiclient.ErrNotInstalled); s.absent {
			log.FromContext(ctx).Info("The " + s.Kind.Name + " CRD is not installed; going on without that kind until it is")
			return nil
		}
		return err
	})
	s.listed, s.fresh = true, true
	return list, err
}

func (s *source[T, V]) watch(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
	if s.absent {
		go s.awaitCRD(ctx)
		return s.link.connect(watch.NewProxyWatcher(make(chan watch.Event)), true), nil
	}
	var events watch.Interface
	position, broken, retried := options.ResourceVersion, false, false
	err := s.persist(ctx, func() (err error) {
		down := s.link.state()
		if broken = !s.fresh && down.fault != nil && (retried || time.Since(down.since) > renewal); broken && s.Unconfirmed {
			// The version of a list or a bookmark could lie past changes that were made after a restore.
			options.ResourceVersion = s.last.Load().version
		}
		if retried = true; !s.fresh {
			if err := s.checkHistory(ctx, position, broken); err != nil {
				return err
			}
		}
		s.fresh = false
		events, err = s.Kind.Watch(ctx, s.set.client, options, s.see)
		return err
	})
	if err != nil {
		return nil, err
	}
	if broken && s.link.needed() {
		s.set.resumed()
	}
	return s.link.connect(events, false), nil
}

func (s *source[T, V]) see(event watch.EventType, object T) runtime.Object {
	if event != watch.Bookmark {
		s.last.Store(witnessOf(object, event == watch.Deleted))
	}
	if event == watch.Bookmark || event == watch.Deleted {
		return blank[V](object)
	}
	return s.itemOf(object)
}

func (s *source[T, V]) itemOf(object T) *item[V] {
	kept := blank[V](object)
	kept.value = s.Keep(object)
	return kept
}

// persist repeats a request until it succeeds or the context ends.
func (s *source[T, V]) persist(ctx context.Context, request func() error) error {
	return reconnect.DelayFunc().Until(ctx, true, true, func(context.Context) (bool, error) {
		err := request()
		if apierrors.IsResourceExpired(err) && s.listed {
			return false, err
		}
		if err != nil && ctx.Err() == nil && s.link.fail(err) {
			log.FromContext(ctx).Error(err, "Cannot watch; trying until it works", "kind", s.Kind.Name, "stopsLabelling", s.link.needed())
		}
		return err == nil, nil
	})
}

func (s *source[T, V]) awaitCRD(ctx context.Context) {
	_ = wait.PollUntilContextCancel(ctx, installPoll, false, func(ctx context.Context) (bool, error) {
		if _, err := s.Kind.Each(ctx, s.set.client, metav1.NamespaceAll, metav1.ListOptions{Limit: 1}, func(T) {}); err != nil {
			return false, nil //nolint:nilerr // An error would end the polling.
		}
		return true, s.giveUp(ctx, errors.New("their CRD is now installed"))
	})
}

// giveUp ends the set, and returns once the context has ended with it.
func (s *source[T, V]) giveUp(ctx context.Context, cause error) error {
	s.set.reread(fmt.Errorf("%s: %w", s.link.plural, cause))
	<-ctx.Done()
	return ctx.Err()
}
