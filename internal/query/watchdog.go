package query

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
		w.mu.Lock()
		if w.task != seen {
			seen, since, idle = w.task, cpuTime(), 0
		} else if seen.cpu == 0 {
			idle++
		} else {
			// This also sends the answers so far, and finds out if the parent is gone.
			w.replies.number(heartbeat)
			flush(w.replies)
			if cpuTime()-since > seen.cpu || memoryInUse() > maxMemory {
				exit(watchdogWords)
			}
		}
		w.mu.Unlock()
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
