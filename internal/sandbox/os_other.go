//go:build !linux

package sandbox

import "os"

func executable() (string, error) { return os.Executable() }

// capMemory leaves memory to the watchdog: only Linux enforces a hard cap.
func capMemory() error { return nil }
