package sandbox

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"syscall"
	"time"
)

// executable stays the running binary even if its file is replaced or removed.
func executable() (string, error) { return "/proc/self/exe", nil }

// startCommand lets a worker's timers be a little late. Each request wakes the Go runtime's monitor, which
// would then poll every 20 µs. A child inherits the slack of the thread that starts it.
func startCommand(cmd *exec.Cmd) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	setSlack := func(d time.Duration) {
		_, _, _ = syscall.RawSyscall(syscall.SYS_PRCTL, syscall.PR_SET_TIMERSLACK, uintptr(d), 0)
	}
	setSlack(time.Millisecond)
	defer setSlack(0) // the thread's default
	return cmd.Start()
}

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
