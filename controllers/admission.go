package controllers

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/agent-classifier/agent-classifier/internal/admit"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/webhook"
)

// SetupWebhookWithManager serves admission for both kinds of rule, which must be in the manager's scheme.
func (s *State) SetupWebhookWithManager(mgr ctrl.Manager) error {
	// The next rule of a burst may be in its trial, on this replica or another.
	s.admission = webhook.Patience
	return webhook.Register(mgr, s.reviewer)
}

// reviewer is a webhook.Snapshot.
func (s *State) reviewer(ctx context.Context, rule *classify.Rule) (admit.Reviewer, error) {
	scope := rule.Namespace
	reviewer := admit.Reviewer{Engine: s.engineFor(scope, "admission"), Rules: &classify.RuleSet{}}
	// The CRD is read only for the rare rule that it matters to.
	reviewer.OnHub = len(admit.Differences(rule)) > 0 && s.client.OnHub(ctx)
	var v *view
	l := s.lanes[rule.Target]
	l.open()
	err := wait.PollUntilContextCancel(ctx, 10*time.Millisecond, true, func(context.Context) (bool, error) {
		v = l.view.Load()
		return v != nil && v.provideFor(rule) && v.watches.Whole(), nil
	})
	if err == nil {
		reviewer.Schema, reviewer.Rules = v.schema.Load(), v.rules.Latest(scope)
		reviewer.Hosts, reviewer.Anywhere = v.hosts.In(scope), v.censuses()
	}
	return reviewer, err
}
