package main

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

type bytes uint64

func (b bytes) String() string { return fmt.Sprintf("%.1f MiB", float64(b)/(1<<20)) }

// row prints one result at once, so that a run that is cut short still shows what it measured.
func row[V time.Duration | bytes | int | string](what string, value V, note string) {
	text := fmt.Sprint(value)
	if d, ok := any(value).(time.Duration); ok {
		text = fmt.Sprintf("%.2f s", d.Seconds())
		if d < time.Second {
			text = fmt.Sprintf("%.2f ms", d.Seconds()*1000)
		}
	}
	fmt.Println(strings.TrimRight(fmt.Sprintf("  %-46s %11s   %s", what, text, note), " "))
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
