package prune

import (
	"context"
	"fmt"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
)

// renewalWait is long enough for a living leader to renew its Lease, or a standby to take one that was released.
const renewalWait = 3 * time.Second

// refuseLeader fails while a controller leads in any namespace, since it would put back all that is removed.
func (p *Plan) refuseLeader(ctx context.Context) error {
	before, err := p.leasesByNamespace(ctx)
	if err != nil || len(before) == 0 {
		return err
	}
	for _, lease := range before {
		duration := time.Duration(ptr.Deref(lease.Spec.LeaseDurationSeconds, 0)) * time.Second
		if isHeld(lease) && lease.Spec.RenewTime != nil && time.Since(lease.Spec.RenewTime.Time) < duration {
			return leads(lease)
		}
	}

	// A Lease also looks free in a handover, and when this machine's clock is ahead of the leader's.
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(renewalWait):
	}
	later, err := p.leasesByNamespace(ctx)
	for namespace, lease := range later {
		if isHeld(lease) && lease.ResourceVersion != before[namespace].ResourceVersion {
			return leads(lease)
		}
	}
	return err
}

func (p *Plan) leasesByNamespace(ctx context.Context) (map[string]coordinationv1.Lease, error) {
	list, err := p.leases.List(ctx, metav1.ListOptions{FieldSelector: "metadata.name=" + v1beta1.LeaseName})
	if err != nil {
		return nil, fmt.Errorf("cannot tell whether a controller leads: %w", err)
	}
	leases := map[string]coordinationv1.Lease{}
	for _, lease := range list.Items {
		leases[lease.Namespace] = lease
	}
	return leases, nil
}

func isHeld(lease coordinationv1.Lease) bool { return ptr.Deref(lease.Spec.HolderIdentity, "") != "" }

func leads(lease coordinationv1.Lease) error {
	return fmt.Errorf("a controller still leads: %q holds the Lease %s/%s; stop it first, or if it was killed wait for the Lease to expire",
		*lease.Spec.HolderIdentity, lease.Namespace, lease.Name)
}
