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
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/metrics"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/agent-classifier/agent-classifier/internal/admit"
	"github.com/agent-classifier/agent-classifier/internal/apiclient"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/fairqueue"
	"github.com/agent-classifier/agent-classifier/internal/query"
	"github.com/agent-classifier/agent-classifier/internal/sandbox"
	"github.com/agent-classifier/agent-classifier/internal/webhook"
)

const (
	// queryWorkers is few, since each may grow to its memory cap, and enough that one slow query holds up no other Agent.
	queryWorkers = 2
	// writers is the number of writes that each reconciler has in flight: enough to keep an API server busy.
	writers = 8
	// rereadPace is the least time between two reads of the whole hub. After maxRereads in a row that have not lasted, the
	// least is rereadPause, and labelling counts as stopped meanwhile.
	rereadPace, rereadPause = 2 * time.Second, 30 * time.Second
	maxRereads              = 5

	labelController = "agent-classifier-labels"
	ruleController  = "agent-classifier-rules"
)

// State is what the two reconcilers share: a view of the hub that standby replicas keep warm too,
// and the processes that run queries.
type State struct {
	client *apiclient.Client
	engine query.Engine
	close  func()
	// admission is the longest that the webhook takes over one rule, if it is served.
	admission time.Duration

	evaluations            *fairqueue.Queue[job]
	labelQueue, rulesQueue *fairqueue.Queue[ctrl.Request]
	// leading is closed by lead.
	leading chan struct{}
	lead    func()
	view    atomic.Pointer[view]
	// hostIsRead is set for good by the first rule that reads $host. Until then no host is described.
	hostIsRead atomic.Bool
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
	namespaceOf := func(request ctrl.Request) string { return request.Namespace }
	s := &State{
		client: client, engine: engine, close: closeEngine, leading: make(chan struct{}),
		evaluations: fairqueue.New("agent-classifier-queries", func(j job) string { return j.host.Namespace }),
		labelQueue:  fairqueue.New(labelController, namespaceOf), rulesQueue: fairqueue.New(ruleController, namespaceOf),
	}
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
	brief := 0
	wait.NonSlidingUntilWithContext(ctx, func(ctx context.Context) {
		v, start := newView(ctx, s), time.Now()
		s.view.Store(v)
		if cause := v.run(); ctx.Err() == nil {
			log.FromContext(ctx).Info("Reading the hub again", "cause", cause.Error())
		}
		if brief++; time.Since(start) > rereadPause {
			brief = 0
		} else if brief >= maxRereads {
			v.exhausted.Store(true)
			select {
			case <-time.After(rereadPause):
			case <-ctx.Done():
			}
		}
	}, rereadPace)
	s.evaluations.ShutDown()
	s.labelQueue.ShutDown()
	s.rulesQueue.ShutDown()
	s.close()
	running.Wait()
	return nil
}

// NeedLeaderElection is false, so that a standby can answer admission and take over at once.
func (*State) NeedLeaderElection() bool { return false }

// Ready is a readiness check that passes once the hub has been read in full, and while nothing stops labelling.
func (s *State) Ready(*http.Request) error {
	v := s.view.Load()
	if v == nil {
		return errNotRead
	}
	return v.health()
}

var errNotRead = errors.New("the Agents and rules have not been read yet")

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

// inView runs a reconcile that ends with the view. That is no failure, since the next view wakes everything.
func (s *State) inView(ctx context.Context, do func(context.Context, *view) (ctrl.Result, error)) (ctrl.Result, error) {
	v := s.view.Load()
	if v == nil || v.ctx.Err() != nil {
		return ctrl.Result{}, nil
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(v.ctx, cancel)()
	result, err := do(ctx, v)
	if ctx.Err() != nil {
		return ctrl.Result{}, nil
	}
	return result, err
}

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
	err := wait.PollUntilContextCancel(ctx, 10*time.Millisecond, true, func(context.Context) (bool, error) {
		v = s.view.Load()
		return v != nil && v.provideFor(rule) && v.watches.Whole(), nil
	})
	if err == nil {
		reviewer.Schema, reviewer.Rules = v.schema.Load(), v.rules.Latest(scope)
		reviewer.Hosts, reviewer.Anywhere = v.hosts.In(scope), v.hosts.Census()
	}
	return reviewer, err
}
