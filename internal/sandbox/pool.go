package sandbox

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/agent-classifier/agent-classifier/internal/query"
)

// maxFaults is how many new workers in a row may die, through no query's
// fault, before a call gives up.
const maxFaults = 3

var errClosed = errors.New("the pool of query workers is closed")

// Pool is a set of worker processes. It is safe for concurrent use: a call
// waits for a free worker.
type Pool struct {
	life  context.Context // every worker is killed when it ends
	end   context.CancelFunc
	turns chan struct{} // holds one token for each call in progress

	mu   sync.Mutex
	idle []*process // a stack, so that a light load starts only one worker
}

// NewPool gives a pool of up to size workers, which start when they are needed.
func NewPool(size int) *Pool {
	life, end := context.WithCancel(context.Background())
	return &Pool{life: life, end: end, turns: make(chan struct{}, max(size, 1))}
}

// Close ends the workers. Calls in progress, and later ones, give an error.
func (p *Pool) Close() {
	p.end()
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, worker := range p.idle {
		worker.stop()
	}
	p.idle = nil
}

// ask gives answers for the first few queries of a request, and at least for one.
func (p *Pool) ask(ctx context.Context, req request) ([]answer, error) {
	if len(req.Input.Inventory) > maxInventory {
		return nil, fmt.Errorf("%w: it is larger than %d MiB", query.ErrInventory, maxInventory>>20)
	}
	for faults := 0; ; faults++ {
		answers, err := p.attempt(ctx, req, faults > 0)
		switch {
		case len(answers) > 0:
			return answers, nil
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case err == nil || errors.Is(err, query.ErrInventory) || faults == maxFaults:
			return nil, err
		}
	}
}

func (p *Pool) attempt(ctx context.Context, req request, isRetry bool) ([]answer, error) {
	select {
	case p.turns <- struct{}{}:
		defer func() { <-p.turns }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	worker, err := p.take(ctx, isRetry)
	if err != nil {
		return nil, err
	}
	answers, err := worker.ask(ctx, req)
	if err == nil || errors.Is(err, query.ErrInventory) {
		p.put(worker)
	}
	return answers, err
}

// take gives an idle worker or a new one. A retry needs a new one, which takes
// the place of an idle one so that there are never more than the pool's size.
func (p *Pool) take(ctx context.Context, mustBeNew bool) (*process, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if p.life.Err() != nil {
		return nil, errClosed
	}
	if worker := p.pop(); worker != nil {
		if !mustBeNew {
			return worker, nil
		}
		worker.stop()
	}
	return start(p.life)
}

func (p *Pool) pop() *process {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.idle) == 0 {
		return nil
	}
	worker := p.idle[len(p.idle)-1]
	p.idle = p.idle[:len(p.idle)-1]
	return worker
}

func (p *Pool) put(worker *process) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.life.Err() != nil {
		worker.stop()
		return
	}
	p.idle = append(p.idle, worker)
}
