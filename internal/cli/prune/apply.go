package prune

import (
	"context"
	"fmt"
	"maps"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/apiclient"
	"github.com/agent-classifier/agent-classifier/internal/classify"
)

// writers is the number of writes in flight.
const writers = 8

// Apply carries out the plan. A write that fails stops no other, and a later run takes up what is left.
func (p *Plan) Apply(ctx context.Context) error {
	// A controller may have started while the plan was being read.
	if err := p.refuseLeader(ctx); err != nil {
		return err
	}
	var writes []func() error
	for _, rule := range p.rules {
		writes = append(writes, func() error { return p.release(ctx, rule) })
	}
	for _, host := range p.hosts {
		writes = append(writes, func() error { return p.unlabel(ctx, host) })
	}
	failures := make(chan error, len(writes))
	workqueue.ParallelizeUntil(ctx, writers, len(writes), func(i int) {
		if err := retry.RetryOnConflict(retry.DefaultRetry, writes[i]); err != nil && !apiclient.IsGone(err) {
			failures <- err
		}
	})
	if failed := len(failures); failed > 0 && ctx.Err() == nil {
		return fmt.Errorf("%d of %d writes failed, the first because: %w", failed, len(writes), <-failures)
	}
	return ctx.Err()
}

func (p *Plan) release(ctx context.Context, rule v1beta1.Classification) error {
	rule.SetFinalizers(nil) // or they would outlive the reading of a rule that has none
	if err := p.client.Get(ctx, client.ObjectKeyFromObject(rule), rule); err != nil || !controllerutil.RemoveFinalizer(rule, v1beta1.Finalizer) {
		return err
	}
	return p.client.PatchMarks(ctx, rule)
}

// unlabel reads the host again, so that a label which has since been pinned or set by hand stays.
func (p *Plan) unlabel(ctx context.Context, planned *classify.Host) error {
	kind, object := apiclient.Hosts(planned.Target.String()), &metav1.PartialObjectMetadata{}
	object.SetGroupVersionKind(kind.Resource.GroupVersion().WithKind(kind.Name))
	if err := p.client.Get(ctx, planned.ID(), object); err != nil {
		return err
	}
	host := classify.HostOfMetadata(planned.Target, &object.ObjectMeta)
	changes, agreed := removals(host), removals(planned)
	maps.DeleteFunc(changes, func(key string, _ classify.Label) bool {
		_, shown := agreed[key]
		return !shown
	})
	if len(changes) == 0 && host.Record == "" {
		return nil
	}
	_, err := p.client.PatchLabels(ctx, kind.Name, host.ID(), host.ResourceVersion, changes.Patch(), nil)
	if cause := apiclient.Refusal(err, host.Name); cause != "" {
		return fmt.Errorf("the %s %s was refused: %s", kind.Name, host.ID(), cause)
	}
	return err
}
