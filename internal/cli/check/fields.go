package check

import (
	"slices"

	"github.com/agent-classifier/agent-classifier/internal/admit"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/inventory"
	"github.com/agent-classifier/agent-classifier/internal/query/lint"
)

// NoteUnknownFields notes the fields that a query reads and no inventory has, and the values that a field never has.
// Neither makes the query fail, so its results look sound.
func NoteUnknownFields(picture *fleet.Picture, target classify.Target, subject, text string) {
	known := admit.KnowledgeOf(target, admit.BuiltinSchema())
	unknown := func() []lint.Finding {
		return slices.DeleteFunc(lint.ValueQuery(text, known), func(f lint.Finding) bool {
			return f.Reason != lint.UnknownField && f.Reason != lint.UnknownValue && f.Reason != lint.UnknownFact
		})
	}
	if len(unknown()) == 0 {
		return
	}
	// Only a query in doubt is worth a pass over the fleet, whose inventories may be newer than the schema.
	for _, host := range picture.Hosts {
		if host.Target == target {
			known.Anywhere.Add(inventory.ShapeOf(host.Inventory, nil), 1)
		}
	}
	for _, finding := range unknown() {
		picture.Notef("%s: %s", subject, finding.Message)
	}
}
