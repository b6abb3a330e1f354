package watches

import (
	"context"
	"errors"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/agent-classifier/agent-classifier/internal/apiclient"
)

// witness is the last change that was seen of a kind, or zero for an empty one. A restore that loses anything that was
// seen of the kind loses this.
type witness struct {
	id      types.NamespacedName
	uid     types.UID
	version string
	deleted bool
}

func witnessOf(object client.Object, deleted bool) *witness {
	return &witness{id: client.ObjectKeyFromObject(object), uid: object.GetUID(), version: object.GetResourceVersion(), deleted: deleted}
}

// checkHistory asks the server where it stands, before a watch resumes from a position. After a restore of etcd it would
// accept a position that it has yet to reach, and stay silent. Once it has passed that, only the witness tells.
func (s *source[T, V]) checkHistory(ctx context.Context, position string, afterOutage bool) error {
	last := s.last.Load()
	current, found, err := s.lookFor(ctx, last, metav1.ListOptions{})
	switch {
	case errors.Is(err, apiclient.ErrNotInstalled):
		return s.giveUp(ctx, errors.New("their CRD has been removed"))
	case err != nil:
		return err
	case apiclient.Older(current, position):
		return s.giveUp(ctx, fmt.Errorf("the API server has gone back from version %s to %s, as after a restore", position, current))
	case !afterOutage || found == last.version:
		return nil
	}
	lost := found != "" && (last.deleted || apiclient.Older(found, last.version))
	if !lost {
		_, found, err = s.lookFor(ctx, last, metav1.ListOptions{ResourceVersion: last.version, ResourceVersionMatch: metav1.ResourceVersionMatchExact})
		switch {
		case apierrors.IsResourceExpired(err):
			lost = s.Unconfirmed
		case err != nil:
			return err
		default:
			lost = last.deleted && found != "" || !last.deleted && found != last.version
		}
	}
	if lost {
		return s.giveUp(ctx, fmt.Errorf("the API server does not confirm the last change to %s, as after a restore", last.id))
	}
	return nil
}

// lookFor gives the version of a list, and that of the witness's object in it, if it is there.
func (s *source[T, V]) lookFor(ctx context.Context, w *witness, options metav1.ListOptions) (list, object string, err error) {
	kind := s.Kind
	if options.Limit = 1; w.uid != "" {
		kind = kind.Named(w.id.Name)
	}
	list, err = kind.Each(ctx, s.set.client, w.id.Namespace, options, func(found T) {
		if found.GetUID() == w.uid {
			object = found.GetResourceVersion()
		}
	})
	return list, object, err
}
