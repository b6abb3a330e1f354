package testhub

import (
	"context"
	"errors"
	"fmt"
	"os"
	"syscall"
	"time"
)

// Process is a controller that Launch started.
type Process struct {
	process *os.Process
	logPath string
	done    chan struct{}
	err     error
}

// Launch starts a command with ControllerKubeconfig as its KUBECONFIG, and keeps its output. The process outlives the
// context: the caller must Stop or Kill it.
func (h *Hub) Launch(ctx context.Context, name string, args ...string) (*Process, error) {
	log, err := os.CreateTemp(h.Dir, "controller-*.log")
	if err != nil {
		return nil, err
	}
	defer log.Close()
	cmd := h.Command(context.WithoutCancel(ctx), name, args...)
	cmd.Env = append(cmd.Env, "KUBECONFIG="+h.ControllerKubeconfig)
	cmd.Stdout, cmd.Stderr = log, log
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	p := &Process{process: cmd.Process, logPath: log.Name(), done: make(chan struct{})}
	go func() {
		p.err = cmd.Wait()
		close(p.done)
	}()
	return p, nil
}

// PID is the process's id.
func (p *Process) PID() int { return p.process.Pid }

// Done is closed once the process has ended.
func (p *Process) Done() <-chan struct{} { return p.done }

// LogPath is the file that takes the process's standard output and error.
func (p *Process) LogPath() string { return p.logPath }

// Log returns all that the process has printed.
func (p *Process) Log() string {
	log, err := os.ReadFile(p.logPath)
	if err != nil {
		return err.Error()
	}
	return string(log)
}

// Stop asks the process to end, as a kubelet does, and returns how it ended: nil for exit status 0.
func (p *Process) Stop() error {
	if err := p.process.Signal(syscall.SIGTERM); err != nil && !errors.Is(err, os.ErrProcessDone) {
		return err
	}
	select {
	case <-p.done:
		return p.err
	case <-time.After(patience):
		p.Kill()
		return fmt.Errorf("the process still ran %s after SIGTERM", patience)
	}
}

// Kill ends the process with no warning, unless it has ended already.
func (p *Process) Kill() {
	_ = p.process.Kill() // fails only if the process is gone
	<-p.done
}
