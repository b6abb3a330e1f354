package groups

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/cli/screen"
	"github.com/agent-classifier/agent-classifier/internal/printable"
	"github.com/agent-classifier/agent-classifier/internal/query"
)

const (
	// lineLength is where the terms of a branch go on to another line.
	lineLength = 100
	// maxMonsters bounds the time spent on groups that are too long by themselves.
	maxMonsters = 10
	lastBranch  = "else null end\n"

	manifest = `# Labels each host with its kind of machine. One that fits no kind, as with a DIMM or a disk short, gets no label.
# Choose the key and the values before a pool selects them: editing its selector reinstalls its hosts.
%sapiVersion: %s
kind: %s
metadata:
  name: %s
spec:%s
  labelKey: machine-type
  maxChanged: 10%%
  query: "true"
  valueQuery: |
    %s
`
)

// helpers are the functions that terms call. A query has only those that it needs.
var helpers = []struct{ name, definition string }{
	{"disks", "def disks($kind; $minGB; $maxGB):\n  [$host.disks[]? | select(.kind == $kind and .gb >= $minGB and .gb <= $maxGB)] | length;\n"},
	{"cards", "def cards($model): [$host.accelerators[]? | select((.model // .pciID) == $model)] | length;\n"},
	{"gbps", "def gbps: [$host.nics[]?.gbps] | max;\n"},
}

// Export implements screen.Exporter. It writes one rule with a branch for each group, since the branches of one rule
// cannot arrive or change apart. No host fits two branches, so any can be left out.
func (c *Census) Export(out io.Writer, _ screen.Format) error {
	text, left := c.valueQuery()
	if len(left) == len(c.Groups) {
		return errors.New("there is no kind of machine to write a rule for")
	}
	var remark string
	if len(left) > 0 {
		remark = fmt.Sprintf("# Left out, since a query is at most %d KiB: %d of %s, with %s. Those get no label.\n",
			query.MaxLength>>10, len(left), printable.Count(len(c.Groups), "kind"), c.noun.Count(countAgents(left)))
	}
	name, target := "machine-type", ""
	if c.noun == v1beta1.BareMetalHostKind {
		name, target = name+"-metal3", "\n  target: "+v1beta1.BareMetalHostKind
	}
	indented := strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n    ")
	_, err := fmt.Fprintf(out, manifest, remark, v1beta1.GroupVersion, v1beta1.ClusterAgentClassificationKind, name, target, indented)
	return err
}

// valueQuery takes the groups in order until the query is full, and gives those that it left out.
func (c *Census) valueQuery() (definitions string, left []Group) {
	room := query.MaxLength - len(lastBranch)
	for _, helper := range helpers {
		room -= len(helper.definition)
	}
	var branches strings.Builder
	called, keyword, full := map[string]bool{}, "if", false
	for _, group := range c.Groups {
		if full {
			left = append(left, group)
			continue
		}
		terms := group.build.terms(c.builds)
		text := branch(keyword, terms, group)
		if branches.Len()+len(text) > room {
			// One group with a monstrously long model must not keep out all that come after it.
			left = append(left, group)
			full = len(text) < room/2 || len(left) > maxMonsters
			continue
		}
		branches.WriteString(text)
		keyword = "elif"
		for _, term := range terms {
			called[strings.FieldsFunc(term, func(r rune) bool { return r == '(' || r == ' ' })[0]] = true
		}
	}
	for _, helper := range helpers {
		if called[helper.name] {
			definitions += helper.definition
		}
	}
	return definitions + branches.String() + lastBranch, left
}

func branch(keyword string, terms []string, group Group) string {
	lines := []string{keyword + " " + terms[0]}
	for _, term := range terms[1:] {
		if last := &lines[len(lines)-1]; len(*last+" and "+term) <= lineLength {
			*last += " and " + term
		} else {
			lines = append(lines, "  and "+term)
		}
	}
	return fmt.Sprintf("%s\nthen %s  # %s\n", strings.Join(lines, "\n"), literal(group.Name), fleet.Count(group.Agents))
}

func countAgents(groups []Group) (n int) {
	for _, g := range groups {
		n += len(g.Agents)
	}
	return n
}
