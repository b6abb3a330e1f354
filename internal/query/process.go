package query

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"time"
)

// patience is how long a worker may be silent in the middle of a request. A
// busy one sends a heartbeat, so this only replaces a worker that is stopped.
const patience = 10 * time.Second

// turn is how long a request keeps a worker before it is cut off at the next
// answer. The rest of it then waits in line again.
const turn = 250 * time.Millisecond

// ErrInventory is the cause of an error that no retry will cure: the inventory
// is not JSON, or is far larger than any that an API server stores.
var ErrInventory = errors.New("the inventory cannot be read")

// overrun matches what a worker that ran into one of its limits leaves on
// standard error: the words of its watchdog, the Go runtime or the race detector.
var overrun = regexp.MustCompile(watchdogWords +
	"|out of memory|cannot allocate memory|stack overflow|address space collisions|failed to allocate")

// process is the parent's side of a worker.
type process struct {
	cmd       *exec.Cmd
	kill      context.CancelFunc
	silence   *time.Timer // kills the worker when patience runs out
	stdout    io.Reader
	requests  encoder
	replies   decoder
	lastWords lastWords
	isNew     bool
}

func start(life context.Context) (*process, error) {
	path, err := executable()
	if err != nil {
		return nil, fmt.Errorf("starting a query worker: %w", err)
	}
	life, kill := context.WithCancel(life)
	p := &process{cmd: exec.CommandContext(life, path), kill: kill, isNew: true}
	if err := p.launch(); err != nil {
		kill()
		return nil, fmt.Errorf("starting a query worker: %w", err)
	}
	p.silence = time.AfterFunc(patience, kill)
	return p, nil
}

func (p *process) launch() error {
	p.cmd.Args = []string{os.Args[0], "(query worker)"} // for ps; the worker reads no arguments
	p.cmd.Env = workerEnvironment
	p.cmd.Stderr = &p.lastWords
	stdin, err := p.cmd.StdinPipe()
	if err != nil {
		return err
	}
	if p.stdout, err = p.cmd.StdoutPipe(); err != nil {
		return err
	}
	p.requests = encoder{bufio.NewWriterSize(stdin, pipeSize)}
	p.replies = decoder{Reader: bufio.NewReaderSize(p, pipeSize)}
	return p.cmd.Start()
}

// Read takes whatever the worker sends as a sign of life.
func (p *process) Read(b []byte) (int, error) {
	p.silence.Reset(patience)
	return p.stdout.Read(b)
}

// ask gives an answer for each query or, if the worker dies, for the first few.
//
// A death is blamed on a query only if it is an overrun in the first query of
// a new worker. Any other may be due to what earlier queries left behind.
func (p *process) ask(ctx context.Context, req request) ([]answer, error) {
	defer context.AfterFunc(ctx, p.kill)()
	defer p.silence.Stop()
	p.silence.Reset(patience)
	wasNew := p.isNew
	p.isNew = false

	p.requests.request(req)
	_ = p.requests.Flush() // a dead worker shows in the reply
	if refusal := p.replies.receipt(); refusal != "" {
		return nil, fmt.Errorf("%w: %s", ErrInventory, refusal)
	}
	hasBegun := p.replies.err == nil
	answers := p.replies.answers(len(req.queries), time.Now().Add(turn))
	if p.replies.err == nil {
		return answers, nil
	}

	p.stop()
	if wasNew && hasBegun && len(answers) == 0 && overrun.Match(p.lastWords) {
		answers = []answer{failure(errOverBudget)}
	}
	return answers, fmt.Errorf("a query worker ended (%v): %q", p.cmd.ProcessState, Printable(string(p.lastWords), maxCause))
}

func (p *process) stop() {
	p.kill()
	_ = p.cmd.Wait() // it fails for every worker that was killed
}

// lastWords keeps the start of a worker's standard error, which says why it
// died, and drops the traceback that follows.
type lastWords []byte

func (w *lastWords) Write(b []byte) (int, error) {
	const limit = 1 << 10
	*w = append(*w, b[:min(len(b), limit-len(*w))]...)
	return len(b), nil
}
