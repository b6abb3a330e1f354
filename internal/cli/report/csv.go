package report

import (
	"encoding/csv"
	"io"
	"regexp"
	"strings"
)

// formula finds what a spreadsheet would compute. In many locales it starts a new cell at a semicolon, even in a quoted one.
var formula = regexp.MustCompile(`(^|;)([\pZ"]*[-=+@])`)

// writeCSV gives a row for each host. An apostrophe keeps a formula as text.
func (r *Report) writeCSV(out io.Writer) error {
	w := csv.NewWriter(out)
	err := r.sheet(func(record []string) error {
		for i, cell := range record {
			if strings.ContainsAny(cell, "-=+@") {
				record[i] = formula.ReplaceAllString(cell, "$1'$2")
			}
		}
		return w.Write(record)
	})
	if err != nil {
		return err
	}
	w.Flush()
	return w.Error()
}
