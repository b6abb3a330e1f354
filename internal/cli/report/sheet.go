package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/cli/forecast"
	"github.com/agent-classifier/agent-classifier/internal/cli/nodepool"
	"github.com/agent-classifier/agent-classifier/internal/hardware"
	"github.com/agent-classifier/agent-classifier/internal/printable"
)

// maxText bounds any one text in an exported report, in characters.
const maxText = 1000

// row is all that is known of one host.
type row struct {
	forecast.Outcome
	place

	facts hardware.Host
}

// column is one thing about each host. Its cell is empty where that is not known.
type column struct {
	name string
	cell func(*row) string
}

var hostColumns = slices.Concat([]column{
	{"namespace", func(r *row) string { return r.Namespace }},
	{"name", func(r *row) string { return r.Name }},
	{"hostname", func(r *row) string { return r.Ref.Hostname }},
	{"state", func(r *row) string { return stateOf(r.Host) }},
}, factColumns, []column{
	{"group", func(r *row) string { return r.group }},
	{"differences", func(r *row) string { return r.differences }},
})

// kindColumn tells an Agent from the BareMetalHost of the same name. A report has it only if it has both kinds.
var kindColumn = column{"host.kind", func(r *row) string { return r.Target.String() }}

// columnName is a key's short name, unless another column has that.
func columnName(key string) string {
	if key == kindColumn.name || slices.ContainsFunc(hostColumns, func(c column) bool { return c.name == key }) {
		return classify.LabelName(key)
	}
	return key
}

func keyColumn(key string) column {
	return column{columnName(key), func(r *row) string {
		if s := r.Decision.Key(key); s != nil && s.Want.Present {
			return shownValue(s.Want.Value)
		}
		return ""
	}}
}

// shownValue tells an empty value from no label.
func shownValue(value string) string { return cmp.Or(value, `""`) }

// sheet gives a header, and then the cells of each host in turn. A record is good only until the next.
func (r *Report) sheet(take func(record []string) error) error {
	columns := slices.Clone(hostColumns)
	if r.Noun() == fleet.AnyHost {
		columns = slices.Insert(columns, 2, kindColumn)
	}
	for _, key := range r.Keys {
		columns = append(columns, keyColumn(key.Key))
	}
	record := make([]string, len(columns))
	give := func(text func(column) string) error {
		for i, c := range columns {
			record[i] = printable.Line(text(c), maxText)
		}
		return take(record)
	}
	if err := give(func(c column) string { return c.name }); err != nil {
		return err
	}
	places := placesOf(r.census)
	for _, o := range r.forecast.Outcomes {
		host := row{Outcome: o, place: places[o.Ref]}
		if host.Hardware != nil {
			if err := json.Unmarshal(host.Hardware, &host.facts, jsontext.AllowInvalidUTF8(true)); err != nil {
				return fmt.Errorf("reading the $host of %s %s: %w", host.Target, host.Ref, err)
			}
		}
		if err := give(func(c column) string { return c.cell(&host) }); err != nil {
			return err
		}
	}
	return nil
}

// stateOf says whether a host is taken or free, or else all that keeps a pool from it.
func stateOf(host *fleet.Host) string {
	switch {
	case host.Claimed():
		return "claimed"
	case host.Claimable():
		return "claimable"
	}
	var lacks []string
	for _, demand := range (&nodepool.Pool{Target: host.Target}).Standing(host.Host) {
		if lack, _, _ := strings.Cut(demand.Cure, ":"); !demand.Met {
			lacks = append(lacks, lack)
		}
	}
	return strings.Join(lacks, ", ")
}
