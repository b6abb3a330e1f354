package explain

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/cli/screen"
)

// verdict answers the question: whether the NodePool can claim the host, or else which labels the host gets.
func (e *Explanation) verdict() []screen.Text {
	switch pool := e.NodePool; {
	case pool != nil && pool.Claimable:
		return []screen.Text{screen.Green.Textf("%s %s can claim it", pool.Kind, pool.Title())}
	case pool != nil:
		return []screen.Text{screen.Red.Textf("%s %s cannot claim it", pool.Kind, pool.Title())}
	case len(e.Keys) == 0:
		return []screen.Text{screen.Plain.Text("no rule is in scope, and it has no classification label")}
	}
	var given []screen.Text
	var lacking []string
	pending := false
	for _, key := range e.Keys {
		pending = pending || !ptr.Equal(key.Current, key.Value)
		switch {
		case key.Value == nil:
			lacking = append(lacking, key.Key)
		case classify.IsErrorValue(*key.Value):
			given = append(given, screen.Red.Text(key.Key+"="+*key.Value))
		default:
			given = append(given, screen.Plain.Text(key.Key+"="+*key.Value))
		}
	}
	if len(lacking) > 0 && len(given) > 0 {
		given = append(given, screen.Faint.Text("and"))
	}
	if len(lacking) > 0 {
		given = append(given, screen.Faint.Text("no label for "+strings.Join(lacking, ", ")))
	}
	if pending {
		given = append(given, screen.Yellow.Text("(not yet written)"))
	}
	return given
}

// shorten drops the product's prefix from a demand, unless the selector has a key with no prefix, which would then look the same.
func (c *Claim) shorten(demand string) string {
	if slices.ContainsFunc(c.Terms(), func(term labels.Requirement) bool { return !strings.Contains(term.Key(), "/") }) {
		return demand
	}
	return strings.NewReplacer(" "+v1beta1.LabelPrefix, " ", "!"+v1beta1.LabelPrefix, "!").Replace(demand)
}
