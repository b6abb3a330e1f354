package lint

import (
	"slices"

	"github.com/agent-classifier/agent-classifier/internal/inventory"
)

// target has the advice that differs between the kinds of host.
type target struct {
	kind       string
	lacks, has string // how a message speaks of the query's input
	// places are where the input is in its object, which a query must leave out.
	places []string
	// instead has advice for the fields that a query written for the other kind reads, and for those whose absence is not a zero.
	instead map[inventory.Path]string
}

var (
	agents = target{
		kind: "Agent", lacks: "the inventory has no field ", has: "the raw inventory has ",
		places: []string{".status.inventory", ".inventory"},
	}
	bareMetalHosts = target{
		kind: "BareMetalHost", lacks: "the hardware details have no field ", has: "the hardware details have ",
		places: []string{".status.hardware", ".spec.hardware", ".hardware"},
		instead: map[inventory.Path]string{
			".boot":                 "Metal3 never reports how a host was started",
			".disks":                "read $host.disks, or .storage",
			".gpus":                 "Metal3 never reports GPUs",
			".interfaces":           "read $host.nics, or .nics",
			".memory":               "read $host.memory.gib, or .ramMebibytes",
			".storage[].rotational": "it is also left out where it is not known, so read $host.disks[].kind",
			".systemVendor.virtual": "read $host.system.virtual",
		},
	}
)

func targetOf(schema *inventory.Schema) target {
	if schema == inventory.Metal3Schema() {
		return bareMetalHosts
	}
	return agents
}

// neverKnows is true of a field of $host that is null on every host of the target, and of what lies in one.
func (l *linter) neverKnows(p inventory.Path) bool {
	return slices.ContainsFunc(l.neverKnown, func(fact string) bool { return p == inventory.Path(fact) || within(p, inventory.Path(fact)) })
}

// checkKnown warns even where the query tests for null, since the test then decides alike on every host.
func (l *linter) checkKnown(p inventory.Path, at int) {
	if l.assigning == 0 && slices.Contains(l.neverKnown, string(p)) {
		l.warn(UnknownFact, at, "Metal3 never reports "+short(p)+", so it is always null: tell these hosts apart by another fact, such as $host.system.model")
	}
}
