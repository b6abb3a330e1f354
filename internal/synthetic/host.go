// Package synthetic makes seeded fleets of Agents that have the size, the variety and the traps of real ones, and rules
// for them whose right answers are known in plain Go. It is the oracle of tests and benchmarks, so it may not import the
// product: no query runs here. A host's true hardware comes first, and what it reports is derived from that.
package synthetic

// Sizes as inventories give them: memory is sold in GiB, disks in GB and TB.
const (
	MiB int64 = 1 << 20
	GiB int64 = 1 << 30
	GB  int64 = 1e9
	TB  int64 = 1e12
)

// Host is everything that is known about one Agent.
type Host struct {
	Inventory // what the machine reports

	Name string // the Agent's name, a UUID

	Approved, Connected, Validated bool
	Claimed                        bool // bound to a cluster by a NodePool

	machine   machine
	oddities  oddities
	annotated bool // its Agent has the inventory annotation
}

// Claimable reports whether a NodePool could take the host.
func (h Host) Claimable() bool {
	return h.Approved && h.Connected && h.Validated && !h.Claimed
}

// A machine is the true hardware, as its owner would describe it.
type machine struct {
	model
	number     int // in the fleet
	hostname   string
	site       site
	rack       string // empty for a virtual machine
	threads    int64
	memoryGiB  int64
	uefi       bool
	secureBoot bool
	tpm        string
	drives     []drive // local ones
	volumes    []drive // on a SAN
	ports      []port
	cards      []card
}

type port struct {
	chip
	linked bool
	mtu    int64
}
