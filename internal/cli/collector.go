package cli

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Garbage may add so many percent to the heap. A small heap gets more, or collecting it would take a third of the CPU time.
const (
	garbagePercent = 25
	leastGarbage   = 12 << 20
	// leastHeap is the Go runtime's own.
	leastHeap = 4 << 20
)

// paceCollector says when the next collection is due, and does so again after each.
func paceCollector() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(max(garbagePercent, int(100*leastGarbage/max(live[0].Value.Uint64(), leastHeap))))
	runtime.AddCleanup(new(*byte), func(struct{}) { paceCollector() }, struct{}{})
}
