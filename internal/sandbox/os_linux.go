package sandbox

import (
	"fmt"
	"os"
	"runtime"
	"sync"
	"syscall"
)

// executable stays the running binary even if its file is replaced or removed.
func executable() (string, error) { return "/proc/self/exe", nil }

// capMemory has the kernel refuse what a query asks for in one step, before
// the watchdog can look. The Go runtime reserves far more address space than it
// uses, so the cap is on growth: by maxMemory, and a little for its bookkeeping.
func capMemory() error {
	const headroom = raceFactor * (maxMemory + 12<<20)
	startSpareThreads()
	statm, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		return err
	}
	var pages uint64
	if _, err := fmt.Sscan(string(statm), &pages); err != nil {
		return err
	}
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_AS, &limit); err != nil {
		return err
	}
	limit.Cur = min(limit.Cur, pages*uint64(os.Getpagesize())+headroom)
	return syscall.Setrlimit(syscall.RLIMIT_AS, &limit)
}

// startSpareThreads leaves the runtime with all the threads that it will want.
// With cgo each has a stack of many MiB, for which the cap leaves no room.
func startSpareThreads() {
	const count = 4
	var locked sync.WaitGroup
	locked.Add(count)
	for range count {
		go func() {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			locked.Done()
			locked.Wait()
		}()
	}
	locked.Wait()
}
