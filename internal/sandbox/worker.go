package sandbox

import (
	"bufio"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"sync"
	"time"

	"github.com/agent-classifier/agent-classifier/internal/printable"
)

const (
	workerVariable = "AGENT_CLASSIFIER_QUERY_WORKER"
	// pipeSize is what a pipe holds, so that a usual request takes one system call.
	pipeSize = 64 << 10
)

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
	codes           codeCache
	inventory, host document
	isNew           bool
	wake            chan struct{} // rouses the watchdog

	mu      sync.Mutex // guards what the watchdog shares
	replies *gob.Encoder
	unsent  reply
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

	w := &worker{isNew: true, wake: make(chan struct{}, 1), replies: gob.NewEncoder(os.Stdout)}
	go w.watch()
	requests := gob.NewDecoder(bufio.NewReaderSize(os.Stdin, pipeSize))
	for {
		var req request
		if err := requests.Decode(&req); err != nil {
			return err
		}
		w.serve(req)
		w.isNew = false
		if memoryInUse() > tidyMemory {
			w.codes, w.inventory, w.host = codeCache{}, document{}, document{} // compiled code keeps every regular expression that it has met
			debug.FreeOSMemory()
		}
	}
}

func (w *worker) serve(req request) {
	budget := budgetFor(len(req.Input.Inventory) + len(req.Input.Host))
	w.advance(budget.cpu, func(r *reply) { *r = reply{} })
	select {
	case w.wake <- struct{}{}:
	default:
	}

	if err := errors.Join(w.inventory.read(req.Input.Inventory), w.host.read(req.Input.Host)); err != nil {
		w.advance(0, func(r *reply) { r.Refusal, r.Last = printable.Line(err.Error(), maxCause), true })
		return
	}
	w.advance(budget.cpu, func(r *reply) { r.Begun = true })
	start := time.Now()
	for _, text := range req.Queries {
		a := evaluate(w.codes.get(source{req.Input.Language, text}), req.Mode, w.inventory.value, w.host.value, budget.steps)
		w.advance(budget.cpu, func(r *reply) { r.Answers = append(r.Answers, a) })
		if time.Since(start) > budget.turn() {
			break
		}
	}
	w.advance(0, func(r *reply) { r.Last = true })
}

// advance reports on one task and starts the clock for the next. A new worker
// holds nothing back, so that if it dies the parent knows in which query.
func (w *worker) advance(cpu time.Duration, report func(*reply)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	report(&w.unsent)
	if w.isNew || w.unsent.Last {
		w.send()
	}
	w.task = task{w.task.serial + 1, cpu}
}

// send ends the worker if the parent is gone.
func (w *worker) send() {
	if err := w.replies.Encode(w.unsent); err != nil {
		exit(err)
	}
	w.unsent.Answers = nil
}
