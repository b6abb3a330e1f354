//go:build unix

package sandbox

import (
	"syscall"
	"time"
)

// cpuTime is what this process has used. Unlike the clock, it stands still
// while the process is starved or stopped.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		exit(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
