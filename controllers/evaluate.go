package controllers

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/query"
)

// job is a claim on a query worker for one short turn: for a host's verdicts, or else for a caller that waits.
// All use of the workers goes through one fair queue, so slow queries cost their own namespace alone.
type job struct {
	lane   *lane
	host   types.NamespacedName
	caller *caller
}

type caller struct {
	ctx context.Context
	// turn is sent to twice: to begin the turn, and to wait for its end.
	turn chan struct{}
}

func (s *State) work(ctx context.Context) {
	for {
		j, closed := s.evaluations.Get()
		if closed {
			return
		}
		start := time.Now()
		if j.caller != nil {
			j.caller.serve()
		} else if err := j.lane.view.Load().evaluate(j.host); err == nil {
			s.evaluations.Forget(j)
		} else if ctx.Err() == nil {
			log.FromContext(ctx).Error(err, "Could not run queries", "host", j.host)
			s.evaluations.AddRateLimited(j)
		}
		s.evaluations.Charge(j, time.Since(start))
		s.evaluations.Done(j)
	}
}

// evaluate takes one turn at the verdicts that a host lacks, and hands it to the reconciler once it has them all.
func (v *view) evaluate(id types.NamespacedName) error {
	host, urgent := v.hosts.Get(id)
	set := v.rules.InForce(id.Namespace)
	if host == nil || set == nil {
		return nil
	}
	ballots := v.ballots(set, host)
	if classify.Pending(host, ballots) {
		start := time.Now()
		fresh, err := classify.EvaluateSome(v.ctx, v.engine, host, ballots)
		if err != nil {
			return err
		}
		countTurn(fresh, time.Since(start))
	}
	v.hosts.KeepOnly(host, ballots)
	if classify.Pending(host, ballots) {
		// It goes on before the next host of its namespace is begun.
		v.wakeHost(id, true)
	} else {
		v.labelQueue.Put(ctrl.Request{NamespacedName: id}, urgent)
	}
	return nil
}

// ballots has the verdicts that are known. It is empty for a host whose Namespace is needed and does not exist: that
// cannot be written, and is woken if the Namespace comes back.
func (v *view) ballots(set *classify.RuleSet, host *classify.Host) []classify.Ballot {
	if !set.CanDecide(host.Namespace) {
		return nil
	}
	ballots := set.Ballots(host)
	v.hosts.Recall(host, ballots)
	return ballots
}

func (c *caller) serve() {
	select {
	case c.turn <- struct{}{}:
		c.turn <- struct{}{}
	case <-c.ctx.Done():
	}
}

// engineFor gives a namespace a line of its own for one purpose, so that a caller does not wait for its hosts' backlog.
func (s *State) engineFor(namespace, purpose string) query.Engine {
	return fairEngine{s, namespace + "/" + purpose}
}

// fairEngine runs queries in the turns of one line.
type fairEngine struct {
	state     *State
	namespace string
}

func (e fairEngine) Run(ctx context.Context, input query.Input, queries []string) ([]query.Result, error) {
	return inTurn(ctx, e, func() ([]query.Result, error) { return e.state.engine.Run(ctx, input, queries) })
}

func (e fairEngine) Compile(ctx context.Context, language query.Language, text string) (*query.Problem, error) {
	return inTurn(ctx, e, func() (*query.Problem, error) { return e.state.engine.Compile(ctx, language, text) })
}

func inTurn[T any](ctx context.Context, e fairEngine, do func() (T, error)) (none T, _ error) {
	c := &caller{ctx: ctx, turn: make(chan struct{})}
	e.state.evaluations.Put(job{host: types.NamespacedName{Namespace: e.namespace}, caller: c}, true)
	select {
	case <-c.turn:
		defer func() { <-c.turn }()
		return do()
	case <-ctx.Done():
		return none, ctx.Err()
	}
}
