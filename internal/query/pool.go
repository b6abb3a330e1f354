package query

import (
	"context"
	"errors"
	"fmt"
	"sync"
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

// ask gives an answer for each query of the request.
func (p *Pool) ask(ctx context.Context, req request) ([]answer, error) {
	if len(req.inventory) > maxInventory {
		return nil, fmt.Errorf("%w: it is larger than %d MiB", ErrInventory, maxInventory>>20)
	}
	select {
	case p.turns <- struct{}{}:
		defer func() { <-p.turns }()
		return p.persist(ctx, req)
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// persist takes what is left of a request to a new worker whenever one dies.
func (p *Pool) persist(ctx context.Context, req request) ([]answer, error) {
	var all []answer
	for faults, isRetry := 0, false; len(req.queries) > 0; isRetry = true {
		worker, err := p.take(ctx, isRetry)
		if err != nil {
			return nil, err
		}
		answers, err := worker.ask(ctx, req)
		switch {
		case err == nil || errors.Is(err, ErrInventory):
			p.put(worker)
			return join(all, answers), err
		case len(answers) > 0 || !isRetry:
			faults = 0
		case ctx.Err() == nil:
			if faults++; faults == maxFaults {
				return nil, err
			}
		}
		all, req.queries = join(all, answers), req.queries[len(answers):]
	}
	return all, nil
}

// join spares the usual call, which needs one worker, a copy of its answers.
func join(earlier, later []answer) []answer {
	if earlier == nil {
		return later
	}
	return append(earlier, later...)
}

// take gives an idle worker or a new one. A retry needs a new one, in place of
// the one that died.
func (p *Pool) take(ctx context.Context, mustBeNew bool) (*process, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if p.life.Err() != nil {
		return nil, errClosed
	}
	if !mustBeNew {
		if worker := p.pop(); worker != nil {
			return worker, nil
		}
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
