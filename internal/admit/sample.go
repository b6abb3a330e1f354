package admit

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/query"
)

// Workers is how many of an engine's workers a trial keeps busy.
const Workers = 2

// errEnough ends a sample early, and is no failure.
var errEnough = errors.New("enough hosts have been seen")

// sample visits hosts until they or the patience run out. It takes them in random order, so that those it gets to are
// a fair sample.
func (r *Reviewer) sample(ctx context.Context, hosts []*classify.Host, visit func(context.Context, *classify.Host) error) error {
	order, start := rand.New(rand.NewPCG(1, 1)).Perm(len(hosts)), time.Now() // The same request should get the same answer.
	var taken atomic.Int64
	var enough atomic.Bool
	group, ctx := errgroup.WithContext(ctx)
	for range Workers {
		group.Go(func() error {
			for !enough.Load() && ctx.Err() == nil {
				next := int(taken.Add(1)) - 1
				if next >= len(order) {
					break
				}
				err := visit(ctx, hosts[order[next]])
				if errors.Is(err, errEnough) || r.Patience > 0 && time.Since(start) > r.Patience {
					enough.Store(true)
				}
				if err != nil && !errors.Is(err, errEnough) && !errors.Is(err, query.ErrInventory) {
					return err
				}
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}
