package fairqueue

import (
	"cmp"
	"container/heap"
	"container/list"
	"maps"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"
)

const (
	quantum = 25 * time.Millisecond
	// itemCost is charged for each item as it is taken.
	itemCost = quantum / 50
	// headStart is the number of rounds that urgency is worth.
	headStart = 2
	// spareFlows is how many idle namespaces have their debts remembered, at the least.
	spareFlows = 1024
)

// flow is the work of one namespace.
type flow struct {
	urgent, bulk list.List
	used         time.Duration
	arrival      int
	// index is its place in the heap, or -1 while it is idle.
	index int
}

func (f *flow) round() int {
	if f.urgent.Len() > 0 {
		return int(f.used/quantum) - headStart
	}
	return int(f.used / quantum)
}

// order is a workqueue.Queue.
type order[T comparable] struct {
	namespaceOf func(T) string

	mu       sync.Mutex
	flows    map[string]*flow
	busy     flowHeap
	places   map[T]*list.Element
	hurried  sets.Set[T]
	round    int
	arrivals int
}

func newOrder[T comparable](namespaceOf func(T) string) *order[T] {
	return &order[T]{namespaceOf: namespaceOf, flows: map[string]*flow{}, places: map[T]*list.Element{}, hurried: sets.New[T]()}
}

func (o *order[T]) hurry(item T) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.hurried.Insert(item)
}

func (o *order[T]) charge(item T, took time.Duration) {
	o.mu.Lock()
	defer o.mu.Unlock()
	f := o.flowOf(item)
	f.used += max(took-itemCost, 0)
	o.reorder(f)
}

func (o *order[T]) Push(item T) {
	o.mu.Lock()
	defer o.mu.Unlock()
	f := o.flowOf(item)
	if f.index < 0 {
		o.arrivals++
		f.used, f.arrival = max(f.used, time.Duration(o.round)*quantum), o.arrivals
	}
	line := &f.bulk
	if o.hurried.Has(item) {
		line = &f.urgent
	}
	o.places[item] = line.PushBack(item)
	o.reorder(f)
}

func (o *order[T]) Touch(item T) {
	o.mu.Lock()
	defer o.mu.Unlock()
	f := o.flowOf(item)
	if before := f.bulk.Len(); o.hurried.Has(item) {
		// Remove does nothing to an item that is urgent already.
		if f.bulk.Remove(o.places[item]); f.bulk.Len() < before {
			o.places[item] = f.urgent.PushBack(item)
			o.reorder(f)
		}
	}
}

func (o *order[T]) Pop() T {
	o.mu.Lock()
	defer o.mu.Unlock()
	f := o.busy[0]
	o.round = max(o.round, f.round())
	line := &f.urgent
	if line.Len() == 0 {
		line = &f.bulk
	}
	item, _ := line.Remove(line.Front()).(T)
	delete(o.places, item)
	o.hurried.Delete(item)
	f.used += itemCost
	o.reorder(f)
	return item
}

func (o *order[T]) Len() int {
	o.mu.Lock()
	defer o.mu.Unlock()
	return len(o.places)
}

func (o *order[T]) flowOf(item T) *flow {
	namespace := o.namespaceOf(item)
	if o.flows[namespace] == nil {
		if len(o.flows) > 2*len(o.busy)+spareFlows {
			maps.DeleteFunc(o.flows, func(_ string, f *flow) bool { return f.index < 0 })
		}
		o.flows[namespace] = &flow{index: -1, used: time.Duration(o.round) * quantum}
	}
	return o.flows[namespace]
}

func (o *order[T]) reorder(f *flow) {
	switch idle := f.urgent.Len()+f.bulk.Len() == 0; {
	case f.index >= 0 && idle:
		heap.Remove(&o.busy, f.index)
	case f.index >= 0:
		heap.Fix(&o.busy, f.index)
	case !idle:
		heap.Push(&o.busy, f)
	}
}

type flowHeap []*flow

func (h flowHeap) Len() int { return len(h) }

func (h flowHeap) Less(i, j int) bool {
	return cmp.Or(h[i].round()-h[j].round(), h[j].arrival-h[i].arrival) < 0
}

func (h flowHeap) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].index, h[j].index = i, j
}

func (h *flowHeap) Push(item any) {
	f, _ := item.(*flow)
	f.index, *h = len(*h), append(*h, f)
}

func (h *flowHeap) Pop() any {
	last := (*h)[len(*h)-1]
	last.index, *h = -1, (*h)[:len(*h)-1]
	return last
}
