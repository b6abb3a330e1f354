// Package controllers keeps Agents' labels, and rules' status and finalizers, right. To run it in a manager:
//
//	state, err := controllers.NewState(mgr)
//	err = (&controllers.AgentLabelReconciler{State: state}).SetupWithManager(mgr)
//	err = (&controllers.AgentClassificationReconciler{State: state}).SetupWithManager(mgr)
//
// It uses neither the manager's scheme nor its cache. It runs queries in child processes of the same binary, which
// needs nothing in main. What to write is decided in the packages below it; this one watches, writes and reports.
package controllers

import (
	"context"
	"errors"
	"net/http"
	"sync/atomic"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/agent-classifier/agent-classifier/internal/admit"
	"github.com/agent-classifier/agent-classifier/internal/apiclient"
	"github.com/agent-classifier/agent-classifier/internal/inventory"
	"github.com/agent-classifier/agent-classifier/internal/ledger"
	"github.com/agent-classifier/agent-classifier/internal/mirror"
	"github.com/agent-classifier/agent-classifier/internal/sandbox"
	"github.com/agent-classifier/agent-classifier/internal/webhook"
)

// queryWorkers is few, since each may grow to its memory cap, and enough that one slow query holds up no other Agent.
const queryWorkers = 2

// State is what the two reconcilers share: a picture of the hub that standby replicas keep warm too,
// and the processes that run queries.
type State struct {
	client *apiclient.Client
	mirror *mirror.Mirror
	ledger *ledger.Ledger
	pool   *sandbox.Pool
	schema atomic.Pointer[inventory.Schema]
}

// NewState makes the shared state and adds it to the manager.
func NewState(mgr ctrl.Manager) (*State, error) {
	client, err := apiclient.NewClient(mgr.GetConfig())
	if err != nil {
		return nil, err
	}
	state := &State{client: client, mirror: mirror.New(), ledger: ledger.New(), pool: sandbox.NewPool(queryWorkers)}
	return state, mgr.Add(state)
}

// Start watches the hub until the context ends. The manager calls it.
func (s *State) Start(ctx context.Context) error {
	defer s.pool.Close()
	// Of several managers in one process, as in a test, the first has the rules' gauges.
	if gauges := (ruleGauges{s.ledger}); metrics.Registry.Register(gauges) == nil {
		defer metrics.Registry.Unregister(gauges)
	}
	s.addWatches(ctx)
	s.mirror.Run(ctx)
	return nil
}

// NeedLeaderElection is false, so that a standby can answer admission and take over at once.
func (*State) NeedLeaderElection() bool { return false }

// Ready is a readiness check that passes once the hub has been read in full.
func (s *State) Ready(*http.Request) error {
	if !s.mirror.Synced() {
		return errors.New("the Agents and rules have not been read yet")
	}
	return nil
}

// SetupWebhookWithManager serves admission for both kinds of rule, which must be in the manager's scheme.
func (s *State) SetupWebhookWithManager(mgr ctrl.Manager) error {
	// The next rule of a burst may be in its trial, on this replica or another.
	s.ledger.AllowForAdmission(webhook.Patience)
	return webhook.Register(mgr, s.reviewer)
}

// reviewer is a webhook.Snapshot.
func (s *State) reviewer(ctx context.Context, namespace string) (admit.Reviewer, error) {
	if err := s.mirror.Wait(ctx); err != nil {
		return admit.Reviewer{Pool: s.pool}, err
	}
	reviewer := s.ledger.Snapshot(namespace)
	reviewer.Pool, reviewer.Schema = s.pool, s.schema.Load()
	return reviewer, nil
}
