package main

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

type bytes uint64

func (b bytes) String() string { return fmt.Sprintf("%.1f MiB", float64(b)/(1<<20)) }

// A figure is what a row showed. Its number is zero if that was no number.
type figure struct {
	what, text string
	number     float64
}

// printed holds the figures of the scenario that is running.
var printed []figure

// row prints one result at once, so that a run that is cut short still shows what it measured.
func row[V time.Duration | bytes | int | string](what string, value V, note string) {
	f := figure{what: what, text: fmt.Sprint(value)}
	switch v := any(value).(type) {
	case time.Duration:
		f.text, f.number = fmt.Sprintf("%.2f s", v.Seconds()), v.Seconds()
		if v < time.Second {
			f.text = fmt.Sprintf("%.2f ms", v.Seconds()*1000)
		}
	case bytes:
		f.number = float64(v)
	case int:
		f.number = float64(v)
	}
	printed = append(printed, f)
	fmt.Println(strings.TrimRight(fmt.Sprintf("  %-46s %11s   %s", what, f.text, note), " "))
}

// ratio words one time as a multiple of another, if that was measured.
func ratio(d, base time.Duration, baseName string) string {
	if base == 0 {
		return ""
	}
	return fmt.Sprintf("%.2f × %s", float64(d)/float64(base), baseName)
}

// timed reports how long some work takes.
func timed(work func() error) (time.Duration, error) {
	start := time.Now()
	err := work()
	return time.Since(start), err
}

// medianOf measures n times.
func medianOf(n int, measure func() (time.Duration, error)) (_ time.Duration, err error) {
	samples := make([]time.Duration, n)
	for i := range samples {
		if samples[i], err = measure(); err != nil {
			return 0, err
		}
	}
	return median(samples), nil
}

func median(samples []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(samples))[len(samples)/2]
}
