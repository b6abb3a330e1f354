package sandbox

import (
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	watchdogWords = "over budget"
	tick          = 10 * time.Millisecond
	ticksToRest   = 50
)

// watch ends the worker when one task takes too much time or memory, which
// holds inside gojq's builtins too. It samples, so a quick query pays nothing.
func (w *worker) watch() {
	for range w.wake {
		w.watchUntilIdle()
		debug.FreeOSMemory()
	}
}

func (w *worker) watchUntilIdle() {
	var (
		seen  task
		since time.Duration // the CPU time at which it was first seen
	)
	for idle := 0; idle < ticksToRest; {
		time.Sleep(tick)
		w.mu.Lock() // until the verdict, lest it fall on the next query
		w.beat()
		switch current := w.task; {
		case current != seen:
			seen, since, idle = current, cpuTime(), 0
		case current.cpu == 0:
			idle++
		case cpuTime()-since > current.cpu || memoryInUse() > maxMemory:
			exit(watchdogWords)
		}
		w.mu.Unlock()
	}
}

// beat sends a heartbeat in the middle of a request, with the answers so far,
// and so finds out if the parent is gone.
func (w *worker) beat() {
	if w.task.cpu != 0 {
		w.send()
	}
}

// memoryInUse gives the bytes that the Go runtime holds.
func memoryInUse() uint64 {
	samples := []metrics.Sample{
		{Name: "/memory/classes/total:bytes"},
		{Name: "/memory/classes/heap/released:bytes"},
	}
	metrics.Read(samples)
	return samples[0].Value.Uint64() - samples[1].Value.Uint64()
}
