package main

import (
	"fmt"
	"strings"
)

// A result is the figures of one scenario.
type result struct {
	scenario string
	figures  []figure
}

// keys name the figures in a way that holds from run to run, though one may leave out a row that another has.
// An indented row is known by the row that it belongs to.
func (r result) keys() []string {
	keys, parent := make([]string, len(r.figures)), ""
	for i, f := range r.figures {
		if !strings.HasPrefix(f.what, " ") {
			parent = f.what
		}
		keys[i] = parent + f.what
	}
	return keys
}

// printComparison prints two runs of one plan side by side.
func printComparison(baseline, ours []result) {
	const line = "%-48s %11s %11s %8s\n"
	fmt.Printf("\n"+line, "", "baseline", "this build", "ratio")
	for i, r := range ours {
		fmt.Println(r.scenario)
		before := map[string]figure{}
		for j, key := range baseline[i].keys() {
			before[key] = baseline[i].figures[j]
		}
		for j, key := range r.keys() {
			f, quotient := r.figures[j], "-"
			base, measured := before[key]
			if !measured {
				base.text = "-"
			}
			if base.number != 0 && f.text != "-" {
				quotient = fmt.Sprintf("%.2f ×", f.number/base.number)
			}
			fmt.Printf(line, "  "+f.what, base.text, f.text, quotient)
		}
	}
}
