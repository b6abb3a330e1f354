package prune

import (
	"context"
	"fmt"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/agent-classifier/agent-classifier/internal/manager"
)

// renewalWait is long enough for a living leader to renew its Lease more than once.
const renewalWait = 3 * time.Second

// refuseLeader fails while a controller leads in any namespace, since it would put back all that is removed.
func (p *Plan) refuseLeader(ctx context.Context) error {
	held, err := p.heldLeases(ctx)
	if err != nil || len(held) == 0 {
		return err
	}
	for _, lease := range held {
		duration := time.Duration(ptr.Deref(lease.Spec.LeaseDurationSeconds, 0)) * time.Second
		if lease.Spec.RenewTime != nil && time.Since(lease.Spec.RenewTime.Time) < duration {
			return leads(lease)
		}
	}

	// A Lease also looks expired when this machine's clock is ahead of the leader's.
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(renewalWait):
	}
	later, err := p.heldLeases(ctx)
	for namespace, lease := range later {
		if lease.ResourceVersion != held[namespace].ResourceVersion {
			return leads(lease)
		}
	}
	return err
}

// heldLeases gives, by namespace, the controller's Leases that have not been released.
func (p *Plan) heldLeases(ctx context.Context) (map[string]coordinationv1.Lease, error) {
	list, err := p.leases.List(ctx, metav1.ListOptions{FieldSelector: "metadata.name=" + manager.LeaseName})
	if err != nil {
		return nil, fmt.Errorf("cannot tell whether a controller leads: %w", err)
	}
	held := map[string]coordinationv1.Lease{}
	for _, lease := range list.Items {
		if ptr.Deref(lease.Spec.HolderIdentity, "") != "" {
			held[lease.Namespace] = lease
		}
	}
	return held, nil
}

func leads(lease coordinationv1.Lease) error {
	return fmt.Errorf("a controller still leads: %q holds the Lease %s/%s; stop it first, or if it was killed wait for the Lease to expire",
		*lease.Spec.HolderIdentity, lease.Namespace, lease.Name)
}
