package mirror

import (
	"context"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
)

const installPoll = 5 * time.Second

// Optional makes a kind whose CRD is not installed look empty, and picks it up once it is.
// It calls missing each time that the CRD turns out to be absent, not on every look.
func Optional(source *cache.ListWatch, missing func()) *cache.ListWatch {
	absent := false
	return &cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
			list, err := source.ListWithContext(ctx, options)
			if !apierrors.IsNotFound(err) {
				absent = absent && err != nil
				return list, err
			}
			if !absent {
				absent = true
				missing()
			}
			return &metav1.List{}, nil
		},
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			if absent {
				return untilInstalled(ctx, source), nil
			}
			return source.WatchWithContext(ctx, options)
		},
	}
}

// untilInstalled is a watch with no events that expires, and so causes a new list, once the kind is served.
func untilInstalled(ctx context.Context, source *cache.ListWatch) watch.Interface {
	events := make(chan watch.Event, 1)
	go func() {
		defer close(events)
		_ = wait.PollUntilContextCancel(ctx, installPoll, false, func(ctx context.Context) (bool, error) {
			_, err := source.ListWithContext(ctx, metav1.ListOptions{Limit: 1})
			return err == nil, nil
		})
		events <- watch.Event{Type: watch.Error, Object: &apierrors.NewResourceExpired("the CRD is now installed").ErrStatus}
	}()
	return watch.NewProxyWatcher(events)
}
