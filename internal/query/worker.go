package query

import (
	"bufio"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"sync"
	"time"
)

const workerVariable = "AGENT_CLASSIFIER_QUERY_WORKER"

// workerEnvironment is all that a worker inherits.
var workerEnvironment = []string{
	workerVariable + "=1",
	"GOMAXPROCS=1", // keeps its threads, and the CPU time of its garbage collector, the same on any host
	"GOGC=300",
	"GOTRACEBACK=none",
	"MALLOC_ARENA_MAX=1", // with cgo, each further arena would take 64 MiB of the address space
}

func init() {
	if os.Getenv(workerVariable) == "" {
		return
	}
	// Initialisation is locked to one thread, which would slow every switch of goroutine.
	go func() { exit(work()) }()
	select {}
}

// exit ends the worker, and leaves the reason for the parent.
func exit(reason any) {
	fmt.Fprintln(os.Stderr, reason)
	os.Exit(1)
}

// worker is the child's side: it answers requests, one query at a time.
type worker struct {
	codes codeCache
	isNew bool
	wake  chan struct{} // rouses the watchdog

	mu      sync.Mutex // guards what the watchdog shares
	replies encoder
	task    task
}

// task is what a worker is doing.
type task struct {
	serial int
	cpu    time.Duration // what it may take; zero between requests
}

// work serves the parent until it goes away.
func work() error {
	time.Local = time.UTC
	signal.Ignore(os.Interrupt) // a terminal sends it to the workers too, while the parent winds down
	debug.SetMemoryLimit(softMemory)
	debug.SetMaxStack(maxStack)
	if err := capMemory(); err != nil {
		return fmt.Errorf("capping memory: %w", err)
	}

	w := &worker{isNew: true, wake: make(chan struct{}, 1), replies: encoder{bufio.NewWriterSize(os.Stdout, pipeSize)}}
	go w.watch()
	requests := decoder{Reader: bufio.NewReaderSize(os.Stdin, pipeSize)}
	for {
		req := requests.request()
		if requests.err != nil {
			return requests.err
		}
		w.serve(req)
		w.isNew = false
		if memoryInUse() > tidyMemory {
			w.codes = codeCache{} // compiled code keeps every regular expression that it has met
			debug.FreeOSMemory()
		}
	}
}

func (w *worker) serve(req request) {
	budget := budgetFor(len(req.inventory))
	w.advance(budget.cpu, func(encoder) {})
	select {
	case w.wake <- struct{}{}:
	default:
	}
	defer w.advance(0, flush)

	input, err := decodeInventory(req.inventory)
	if err != nil {
		w.advance(budget.cpu, func(e encoder) { e.receipt(Printable(err.Error(), maxCause)) })
		return
	}
	w.advance(budget.cpu, func(e encoder) { e.receipt("") })
	for _, text := range req.queries {
		a := evaluate(w.codes.get(text), req.mode, input, budget.steps)
		w.advance(budget.cpu, func(e encoder) { e.answer(a) })
	}
}

// advance reports on one task and starts the clock for the next. A new worker
// holds nothing back, so that if it dies the parent knows in which query.
func (w *worker) advance(cpu time.Duration, report func(encoder)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	report(w.replies)
	if w.isNew {
		flush(w.replies)
	}
	w.task = task{w.task.serial + 1, cpu}
}

// flush ends the worker if the parent is gone.
func flush(replies encoder) {
	if err := replies.Flush(); err != nil {
		exit(err)
	}
}
