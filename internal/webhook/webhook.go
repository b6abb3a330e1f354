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
)

// +kubebuilder:webhookconfiguration:mutating=false,name=agent-classifier
// +kubebuilder:webhook:name=agentclassifications.agent-classifier.agent-install.openshift.io,path=/validate-agent-install-openshift-io-v1beta1-agentclassification,groups=agent-install.openshift.io,versions=v1beta1,resources=agentclassifications,verbs=create;update,mutating=false,failurePolicy=ignore,sideEffects=None,timeoutSeconds=10,admissionReviewVersions=v1,serviceName=agent-classifier-webhook,serviceNamespace=agent-classifier
// +kubebuilder:webhook:name=clusteragentclassifications.agent-classifier.agent-install.openshift.io,path=/validate-agent-install-openshift-io-v1beta1-clusteragentclassification,groups=agent-install.openshift.io,versions=v1beta1,resources=clusteragentclassifications,verbs=create;update,mutating=false,failurePolicy=ignore,sideEffects=None,timeoutSeconds=10,admissionReviewVersions=v1,serviceName=agent-classifier-webhook,serviceNamespace=agent-classifier

const (
	// Patience is how long a trial goes on. It leaves the rest of a second for all else.
	Patience = 500 * time.Millisecond
	// warmUp is how long a request waits for the cache of a controller that has just started.
	warmUp = 3 * time.Second
)

// Snapshot gives a Reviewer for a rule. It waits for a warm cache,
// and with an error gives one that knows no hub.
type Snapshot func(ctx context.Context, rule *classify.Rule) (admit.Reviewer, error)

// Register serves the webhook on the manager's server, on the leader and on standby replicas alike.
func Register(mgr ctrl.Manager, snapshot Snapshot) error {
	namespaced := validator[*v1beta1.AgentClassification]{snapshot.review, func(a, b *v1beta1.AgentClassification) bool {
		return a.Spec == b.Spec
	}}
	clusterWide := validator[*v1beta1.ClusterAgentClassification]{snapshot.review, func(a, b *v1beta1.ClusterAgentClassification) bool {
		return equality.Semantic.DeepEqual(a.Spec, b.Spec)
	}}
	return errors.Join(
		ctrl.NewWebhookManagedBy(mgr, &v1beta1.AgentClassification{}).WithValidator(namespaced).Complete(),
		ctrl.NewWebhookManagedBy(mgr, &v1beta1.ClusterAgentClassification{}).WithValidator(clusterWide).Complete(),
	)
}

func (s Snapshot) review(ctx context.Context, rule, old *classify.Rule) (admit.Report, error) {
	waiting, cancel := context.WithTimeout(ctx, warmUp)
	defer cancel()
	// What is wrong on any hub can be refused even while the cache is cold.
	reviewer, cold := s(waiting, rule)
	if cold != nil {
		cold = fmt.Errorf("waiting for the cache: %w", cold)
	}
	reviewer.Patience, reviewer.Memo = Patience, &admit.LocalMemo{}
	report, err := reviewer.Review(ctx, rule, old)
	return report, errors.Join(cold, err)
}
