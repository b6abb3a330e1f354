//go:build !linux

package sandbox

import (
	"os"
	"os/exec"
)

func executable() (string, error) { return os.Executable() }

// capMemory leaves memory to the watchdog: only Linux enforces a hard cap.
func capMemory() error { return nil }

func startCommand(cmd *exec.Cmd) error { return cmd.Start() }
