package sandbox

import (
	"syscall"
	"time"
)

// cpuTime is what this process has used.
func cpuTime() time.Duration {
	const self = ^syscall.Handle(0)
	var created, exited, kernel, user syscall.Filetime
	if err := syscall.GetProcessTimes(self, &created, &exited, &kernel, &user); err != nil {
		exit(err)
	}
	return duration(kernel) + duration(user)
}

func duration(t syscall.Filetime) time.Duration {
	return (time.Duration(t.HighDateTime)<<32 | time.Duration(t.LowDateTime)) * 100 * time.Nanosecond
}
