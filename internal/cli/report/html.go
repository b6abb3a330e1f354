package report

import (
	"bufio"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
)

var (
	//go:embed page/report.html
	layout string
	//go:embed page/report.css
	style string
	//go:embed page/report.js
	script string
)

// packedColumn holds each distinct text once, which keeps the file small and lets the script sort and filter by integers.
type packedColumn struct {
	Name   string   `json:"name"`
	Values []string `json:"values"`
	// Cells has an index into Values for each host.
	Cells []int `json:"cells"`

	indexes map[string]int
}

func (c *packedColumn) add(text string) {
	index, seen := c.indexes[text]
	if !seen {
		index = len(c.Values)
		c.indexes[text], c.Values = index, append(c.Values, text)
	}
	c.Cells = append(c.Cells, index)
}

func (d *document) take(record []string) error {
	if d.Hosts == nil {
		for _, name := range record {
			d.Hosts = append(d.Hosts, packedColumn{Name: name, Values: []string{}, Cells: []int{}, indexes: map[string]int{}})
		}
		return nil
	}
	for i, text := range record {
		d.Hosts[i].add(text)
	}
	return nil
}

// writeHTML gives one file, whose policy lets it run its own style and script and load nothing.
func (r *Report) writeHTML(out io.Writer) error {
	page, err := template.New("report").Funcs(helpers).Parse(layout)
	if err != nil {
		return err
	}
	d := documentOf(r)
	d.Style, d.Script = template.CSS(style), template.JS(script)
	d.Policy = fmt.Sprintf("default-src 'none'; style-src '%s'; script-src '%s'; base-uri 'none'; form-action 'none'; "+
		"require-trusted-types-for 'script'", digest(style), digest(script))
	if err := r.sheet(d.take); err != nil {
		return err
	}
	buffered := bufio.NewWriter(out)
	if err := page.Execute(buffered, d); err != nil {
		return err
	}
	return buffered.Flush()
}

func digest(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}
