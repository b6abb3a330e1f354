package screen

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// patience is how long work may take before it gets a progress bar.
	patience  = 400 * time.Millisecond
	frame     = 100 * time.Millisecond
	barLength = 24
	eraseLine = "\r\x1b[K"
)

// Progress shows long work on one line of a terminal, and erases it at the end. Elsewhere it shows nothing.
type Progress struct {
	stage atomic.Pointer[stage]
	stop  chan struct{}
	once  sync.Once
	drawn sync.WaitGroup
}

type stage struct {
	title string
	total int
	done  atomic.Int64
}

// NewProgress starts with a stage of unknown length. It must be stopped before anything else is written.
func NewProgress(out io.Writer, title string) *Progress {
	p := &Progress{stop: make(chan struct{})}
	p.Stage(title, 0)
	if columns := terminalWidth(out); columns > 0 && os.Getenv("TERM") != "dumb" {
		p.drawn.Go(func() { p.draw(out, columns) })
	}
	return p
}

// Stage moves on to work of total steps, and gives the function that counts one. That is safe for concurrent use.
func (p *Progress) Stage(title string, total int) (step func()) {
	s := &stage{title: title, total: total}
	p.stage.Store(s)
	return func() { s.done.Add(1) }
}

// Stop erases the line.
func (p *Progress) Stop() {
	p.once.Do(func() { close(p.stop) })
	p.drawn.Wait()
}

func (p *Progress) draw(out io.Writer, columns int) {
	for n, wait := 0, patience; ; n, wait = n+1, frame {
		select {
		case <-time.After(wait):
			_, _ = io.WriteString(out, eraseLine+clip(p.stage.Load().line(n), columns-1))
		case <-p.stop:
			if n > 0 {
				_, _ = io.WriteString(out, eraseLine)
			}
			return
		}
	}
}

func (s *stage) line(frame int) string {
	if s.total == 0 {
		spinner := []rune("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")
		return fmt.Sprintf("%s %c", s.title, spinner[frame%len(spinner)])
	}
	done := int(s.done.Load())
	return fmt.Sprintf("%s ▕%-*s▏ %d/%d", s.title, barLength, Plain.Bar(done, s.total, barLength).text, done, s.total)
}
