// Package webhook answers the API server's admission requests for both kinds of rule. Package admit
// makes the checks; this one reads only the controller's cache, and writes nothing.
package webhook

import (
	"context"
	"errors"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/admit"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/query"
)

// +kubebuilder:webhookconfiguration:mutating=false,name=agent-classifier
// +kubebuilder:webhook:name=agentclassifications.agent-classifier.agent-install.openshift.io,path=/validate-agent-install-openshift-io-v1beta1-agentclassification,groups=agent-install.openshift.io,versions=v1beta1,resources=agentclassifications,verbs=create;update,mutating=false,failurePolicy=ignore,sideEffects=None,timeoutSeconds=10,admissionReviewVersions=v1,serviceName=agent-classifier-webhook,serviceNamespace=agent-classifier
// +kubebuilder:webhook:name=clusteragentclassifications.agent-classifier.agent-install.openshift.io,path=/validate-agent-install-openshift-io-v1beta1-clusteragentclassification,groups=agent-install.openshift.io,versions=v1beta1,resources=clusteragentclassifications,verbs=create;update,mutating=false,failurePolicy=ignore,sideEffects=None,timeoutSeconds=10,admissionReviewVersions=v1,serviceName=agent-classifier-webhook,serviceNamespace=agent-classifier

const (
	// patience leaves the rest of a second for all but the trial.
	patience = 600 * time.Millisecond
	// warmUp is how long a request waits for the cache of a controller that has just started.
	warmUp = 3 * time.Second
)

// Snapshot gives a Reviewer that knows the hub as it is now, but has no pool. It waits for a warm cache.
type Snapshot func(context.Context) (admit.Reviewer, error)

// Register serves the webhook on the manager's server, on the leader and on standby replicas alike.
func Register(mgr ctrl.Manager, snapshot Snapshot) error {
	// With workers of their own, trials neither wait for labelling nor hold it up.
	s := server{snapshot, query.NewPool(admit.Workers)}
	namespaced := validator[*v1beta1.AgentClassification]{s.review, func(a, b *v1beta1.AgentClassification) bool {
		return a.Spec == b.Spec
	}}
	clusterWide := validator[*v1beta1.ClusterAgentClassification]{s.review, func(a, b *v1beta1.ClusterAgentClassification) bool {
		return equality.Semantic.DeepEqual(a.Spec, b.Spec)
	}}
	return errors.Join(
		mgr.Add(s),
		ctrl.NewWebhookManagedBy(mgr, &v1beta1.AgentClassification{}).WithValidator(namespaced).Complete(),
		ctrl.NewWebhookManagedBy(mgr, &v1beta1.ClusterAgentClassification{}).WithValidator(clusterWide).Complete(),
	)
}

type server struct {
	snapshot Snapshot
	pool     *query.Pool
}

// Start ends the workers when the manager stops.
func (s server) Start(ctx context.Context) error {
	<-ctx.Done()
	s.pool.Close()
	return nil
}

func (server) NeedLeaderElection() bool { return false }

func (s server) review(ctx context.Context, rule, old *classify.Rule) (admit.Report, error) {
	waiting, cancel := context.WithTimeout(ctx, warmUp)
	defer cancel()
	reviewer, cold := s.snapshot(waiting)
	if cold != nil {
		// What is wrong on any hub can still be refused.
		reviewer, cold = admit.Reviewer{}, fmt.Errorf("waiting for the cache: %w", cold)
	}
	reviewer.Pool, reviewer.Patience = s.pool, patience
	report, err := reviewer.Review(ctx, rule, old)
	return report, errors.Join(cold, err)
}
