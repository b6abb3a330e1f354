// Package prune clears up after a controller that has been removed: it releases the finalizers and, if asked, removes
// the labels that the controller wrote. It deletes no object and runs no query.
package prune

import (
	"context"
	"errors"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	coordinationclient "k8s.io/client-go/kubernetes/typed/coordination/v1"
	"k8s.io/client-go/rest"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/apiclient"
	"github.com/agent-classifier/agent-classifier/internal/classify"
)

// Plan is what Apply will change.
type Plan struct {
	client *apiclient.Client
	leases coordinationclient.LeaseInterface

	// rules have the finalizer, and hosts a label or a record to remove.
	rules []v1beta1.Classification
	hosts []*classify.Host
}

// Survey makes the plan for a whole cluster, unless a controller leads there. It writes nothing.
func Survey(ctx context.Context, config *rest.Config, labels bool) (*Plan, error) {
	hubClient, err := apiclient.NewClient(config)
	if err != nil {
		return nil, err
	}
	coordination, err := coordinationclient.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	plan := &Plan{client: hubClient, leases: coordination.Leases(metav1.NamespaceAll)}
	if err := plan.refuseLeader(ctx); err != nil {
		return nil, err
	}
	err = errors.Join(plan.addRules(ctx, apiclient.ClusterRules), plan.addRules(ctx, apiclient.Rules))
	if err == nil && labels {
		err = errors.Join(plan.addHosts(ctx, classify.Agents), plan.addHosts(ctx, classify.BareMetalHosts))
	}
	return plan, err
}

// Empty reports whether there is nothing to change.
func (p *Plan) Empty() bool { return len(p.rules)+len(p.hosts) == 0 }

// addRules finds none of a kind whose CRD is missing.
func (p *Plan) addRules(ctx context.Context, kind apiclient.Kind[v1beta1.Classification]) error {
	_, err := kind.Each(ctx, p.client, metav1.NamespaceAll, metav1.ListOptions{}, func(rule v1beta1.Classification) {
		if slices.Contains(rule.GetFinalizers(), v1beta1.Finalizer) {
			p.rules = append(p.rules, rule)
		}
	})
	if err != nil && !errors.Is(err, apiclient.ErrNotInstalled) {
		return fmt.Errorf("listing rules: %w", err)
	}
	return nil
}

// addHosts finds none of a kind whose CRD is missing. It needs the right to list BareMetalHosts only if a rule targets them.
func (p *Plan) addHosts(ctx context.Context, target classify.Target) error {
	_, err := apiclient.Hosts(target.String()).Each(ctx, p.client, metav1.NamespaceAll, metav1.ListOptions{}, func(object *metav1.PartialObjectMetadata) {
		if host := classify.HostOfMetadata(target, &object.ObjectMeta); len(removals(host)) > 0 || host.Record != "" {
			p.hosts = append(p.hosts, host)
		}
	})
	targets := func(rule v1beta1.Classification) bool { return classify.RuleOf(rule).Target == target }
	needless := apierrors.IsForbidden(err) && target != classify.Agents && !slices.ContainsFunc(p.rules, targets)
	if err != nil && !needless && !errors.Is(err, apiclient.ErrNotInstalled) {
		return fmt.Errorf("listing %ss: %w", target, err)
	}
	return nil
}

// removals are the labels that the controller wrote, but for those that a pin holds or that were adopted.
func removals(host *classify.Host) classify.Changes {
	changes := classify.Changes{}
	for _, key := range host.Written {
		label := host.Label(key)
		adopted := slices.Contains(host.Adopted, key) && !classify.IsErrorValue(label.Value)
		if pin, pinned := host.Pins[key]; label.Present && (!pinned || pin != label.Value) && !adopted {
			changes[key] = classify.Label{}
		}
	}
	return changes
}
