package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/prometheus/procfs"
)

const (
	clockTick      = 10 * time.Millisecond // the unit of times in /proc
	sampleInterval = 50 * time.Millisecond
)

// A meter reads what a process and its descendants use.
type meter struct {
	pid     int
	highest atomic.Uint64
}

// startMeter samples memory until done is closed.
func startMeter(pid int, done <-chan struct{}) *meter {
	m := &meter{pid: pid}
	go func() {
		for tick := time.Tick(sampleInterval); ; {
			select {
			case <-tick:
				m.highest.Store(max(m.highest.Load(), uint64(m.memory())))
			case <-done:
				return
			}
		}
	}()
	return m
}

// cpu includes children that have ended, which the kernel books to their parent.
func (m *meter) cpu() (total time.Duration) {
	for _, process := range tree(m.pid) {
		if stat, err := process.Stat(); err == nil {
			total += time.Duration(int(stat.UTime+stat.STime)+stat.CUTime+stat.CSTime) * clockTick
		}
	}
	return total
}

// memory is the resident memory that no file backs, so the pages of the binary do not count once for each worker.
func (m *meter) memory() (total bytes) {
	for _, process := range tree(m.pid) {
		if status, err := process.NewStatus(); err == nil {
			total += bytes(status.RssAnon)
		}
	}
	return total
}

func (m *meter) peak() bytes { return bytes(m.highest.Load()) }

// tree lists a process and its descendants. Any of them can end meanwhile, so what cannot be read is left out.
func tree(pid int) []procfs.Proc {
	process, err := procfs.NewProc(pid)
	if err != nil {
		return nil
	}
	processes := []procfs.Proc{process}
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for field := range strings.FieldsSeq(string(children)) {
			child, _ := strconv.Atoi(field)
			processes = append(processes, tree(child)...)
		}
	}
	return processes
}

// canMeter fails where a meter would silently read too little.
func canMeter() error {
	if _, err := os.Stat("/proc/thread-self/children"); err != nil {
		return fmt.Errorf("measuring a process and its children needs Linux: %w", err)
	}
	return nil
}
