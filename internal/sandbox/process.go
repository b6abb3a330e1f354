package sandbox

import (
	"context"
	"encoding/gob"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"time"

	"github.com/agent-classifier/agent-classifier/internal/printable"
	"github.com/agent-classifier/agent-classifier/internal/query"
)

// patience is how long a worker may be silent in the middle of a request. A
// busy one sends a heartbeat, so this only replaces a worker that is stopped.
const patience = 10 * time.Second

// overrun matches what a worker that ran into one of its limits leaves on
// standard error: the words of its watchdog, the Go runtime or the race detector.
var overrun = regexp.MustCompile(watchdogWords +
	"|out of memory|cannot allocate memory|stack overflow|address space collisions|failed to allocate")

// process is the parent's side of a worker.
type process struct {
	cmd       *exec.Cmd
	kill      context.CancelFunc
	silence   *time.Timer // kills the worker when patience runs out
	requests  *gob.Encoder
	replies   *gob.Decoder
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
	stdout, err := p.cmd.StdoutPipe()
	if err != nil {
		return err
	}
	p.requests, p.replies = gob.NewEncoder(stdin), gob.NewDecoder(stdout)
	return startCommand(p.cmd)
}

// ask gives the answers of one turn or, if the worker dies, those that it had sent.
//
// A death is blamed on a query only if it is an overrun in the first query of
// a new worker. Any other may be due to what earlier queries left behind.
func (p *process) ask(ctx context.Context, req request) ([]answer, error) {
	defer context.AfterFunc(ctx, p.kill)()
	defer p.silence.Stop()
	p.silence.Reset(patience)
	wasNew := p.isNew
	p.isNew = false

	_ = p.requests.Encode(req) // a dead worker shows in the reply
	var answers []answer
	var last reply
	for next := (reply{}); p.replies.Decode(&next) == nil; next = (reply{}) {
		p.silence.Reset(patience)
		answers, last = append(answers, next.Answers...), next
		if last.Refusal != "" {
			return nil, fmt.Errorf("%w: %s", query.ErrInventory, last.Refusal)
		} else if last.Last {
			return answers, nil
		}
	}

	p.stop()
	if wasNew && last.Begun && len(answers) == 0 && overrun.Match(p.lastWords) {
		answers = []answer{failure(errOverBudget)}
	}
	return answers, fmt.Errorf("a query worker ended (%v): %q", p.cmd.ProcessState, printable.Line(string(p.lastWords), maxCause))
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
