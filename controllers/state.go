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
	"slices"
	"sync"
	"time"

	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/metrics"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/agent-classifier/agent-classifier/internal/apiclient"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/fairqueue"
	"github.com/agent-classifier/agent-classifier/internal/query"
	"github.com/agent-classifier/agent-classifier/internal/sandbox"
)

const (
	// queryWorkers is few, since each may grow to its memory cap, and enough that one slow query holds up no other Agent.
	queryWorkers = 2
	// writers is the number of writes that each reconciler has in flight: enough to keep an API server busy.
	writers = 8
)

// State is what the two reconcilers share: views of the hub that standby replicas keep warm too,
// and the processes that run queries.
type State struct {
	client *apiclient.Client
	engine query.Engine
	close  func()
	// admission is the longest that the webhook takes over one rule, if it is served.
	admission time.Duration

	evaluations *fairqueue.Queue[job]
	lanes       [classify.Targets]*lane
	// leading is closed by lead.
	leading chan struct{}
	lead    func()
}

// NewState makes the shared state and adds it to the manager.
func NewState(mgr ctrl.Manager) (*State, error) {
	pool := sandbox.NewPool(queryWorkers)
	return newState(mgr, pool, pool.Close)
}

func newState(mgr ctrl.Manager, engine query.Engine, closeEngine func()) (*State, error) {
	client, err := apiclient.NewClient(mgr.GetConfig())
	if err != nil {
		return nil, err
	}
	s := &State{
		client: client, engine: engine, close: closeEngine, leading: make(chan struct{}),
		evaluations: fairqueue.New("agent-classifier-queries", func(j job) string { return j.host.Namespace }),
	}
	for target := range classify.Targets {
		s.lanes[target] = newLane(s, target)
	}
	// Agents can have pins and AgentClassifications, and their lane sees which others are wanted.
	s.lanes[classify.Agents].open()
	s.lead = sync.OnceFunc(func() { close(s.leading) })
	return s, mgr.Add(s)
}

// Start watches the hub until the context ends. The manager calls it.
func (s *State) Start(ctx context.Context) error {
	// Of several managers in one process, as in a test, the first has the gauges.
	if collector := (gauges{s}); metrics.Registry.Register(collector) == nil {
		defer metrics.Registry.Unregister(collector)
	}
	var running sync.WaitGroup
	for range queryWorkers {
		running.Go(func() { s.work(ctx) })
	}
	for _, l := range s.lanes {
		running.Go(func() { l.run(ctx) })
	}
	<-ctx.Done()
	s.evaluations.ShutDown()
	s.close()
	running.Wait()
	return nil
}

// NeedLeaderElection is false, so that a standby can answer admission and take over at once.
func (*State) NeedLeaderElection() bool { return false }

// Ready is a readiness check that passes once the hub has been read in full, and while nothing stops labelling. Where
// there are Agents, a stall of another kind does not count, or it would take the webhook from their rules too.
func (s *State) Ready(*http.Request) error {
	views := s.views()
	if len(views) == 0 {
		return errNotRead
	}
	var faults []error
	hasAgents := slices.ContainsFunc(views, func(v *view) bool { return v.target == classify.Agents && !v.hostWatch.Absent() })
	for _, v := range views {
		if v.target == classify.Agents || !hasAgents || v.stall() == "" {
			faults = append(faults, v.health())
		}
	}
	return errors.Join(faults...)
}

// views has the current one of the Agents' lane, and of each other that has rules. One stays open after its last, or a dry run.
func (s *State) views() (views []*view) {
	for _, l := range s.lanes {
		if v := l.view.Load(); v != nil && (l.target == classify.Agents || len(v.rules.All()) > 0) {
			views = append(views, v)
		}
	}
	return views
}

var errNotRead = errors.New("the hosts and rules have not been read yet")

// addController runs a reconciler on the leader, on a queue that the view fills.
func (s *State) addController(mgr ctrl.Manager, name string, queue *fairqueue.Queue[ctrl.Request], reconciler reconcile.Reconciler) error {
	type requests = workqueue.TypedRateLimitingInterface[ctrl.Request]
	return ctrl.NewControllerManagedBy(mgr).
		Named(name).
		WatchesRawSource(source.Func(func(context.Context, requests) error {
			s.lead()
			return nil
		})).
		WithOptions(controller.Options{
			MaxConcurrentReconciles: writers,
			NewQueue:                func(string, workqueue.TypedRateLimiter[ctrl.Request]) requests { return queue },
		}).
		Complete(reconciler)
}
