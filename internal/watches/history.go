package watches

import (
	"context"
	"errors"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/agent-classifier/agent-classifier/internal/apiclient"
)

// witness is the last change that was seen of a kind. A restore that loses anything of the kind loses this.
type witness struct {
	id      types.NamespacedName
	uid     types.UID
	version string
	deleted bool
	// position is the version of that event, or of the list that held the object.
	position string
}

func witnessOf(object client.Object, deleted bool) *witness {
	version := object.GetResourceVersion()
	return &witness{id: client.ObjectKeyFromObject(object), uid: object.GetUID(), version: version, deleted: deleted, position: version}
}

// checkHistory asks the server where it stands, before a watch resumes from a position. After a restore of etcd it would
// accept a position that it has yet to reach, and stay silent; and once it has passed that, only the witness tells.
func (s *source[T, V]) checkHistory(ctx context.Context, position string) error {
	last, kind := s.last.Load(), s.Kind
	if last.uid != "" {
		kind = kind.Named(last.id.Name)
	}
	present, older := false, false
	current, err := kind.Each(ctx, s.set.client, last.id.Namespace, metav1.ListOptions{Limit: 1}, func(object T) {
		present, older = object.GetUID() == last.uid, apiclient.Older(object.GetResourceVersion(), last.version)
	})
	switch {
	case errors.Is(err, apiclient.ErrNotInstalled):
		return s.giveUp(ctx, errors.New("their CRD has been removed"))
	case err != nil:
		return err
	case apiclient.Older(current, position):
		return s.giveUp(ctx, fmt.Errorf("the API server has gone back from version %s to %s, as after a restore", position, current))
	case last.uid != "" && (older || present == last.deleted):
		return s.giveUp(ctx, fmt.Errorf("%s is not as it was last seen, as after a restore", last.id))
	}
	return nil
}
