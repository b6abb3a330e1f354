package classify

import (
	"hash/maphash"
	"slices"
	"sync"

	"github.com/klauspost/compress/s2"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/inventory"
)

var seed = maphash.MakeSeed()

// Packer compresses the Inventory and Hardware of hosts that are kept for long, which are otherwise most of the heap.
// The hosts of a fleet resemble each other, so the first is the dictionary for all. The zero Packer is ready for use.
type Packer struct {
	once       sync.Once
	dictionary *s2.Dict
}

// sources are all that a host's Inventory and Hardware are made from.
type sources struct {
	inventory           uint64
	report, hostname    string
	reported, described bool
}

// HostOf gives a packed host, with its $host if asked. Most changes to an Agent leave both documents as they are, and they are
// then taken from its last version, if that is given. Only hosts of one Packer can be compared by SameInput.
func (p *Packer) HostOf(agent *v1beta1.Agent, described bool, last *Host) *Host {
	host := HostOf(agent)
	if host.Inventory == nil {
		return host
	}
	report, reported := agent.Annotations[v1beta1.InventoryAnnotation]
	host.sources = maphash.Comparable(seed, sources{maphash.Bytes(seed, host.Inventory), report, host.RequestedHostname, reported, described})
	if last != nil && last.sources == host.sources {
		host.dictionary, host.Inventory, host.Hardware = last.dictionary, last.Inventory, last.Hardware
		return host
	}
	if described {
		_ = host.Describe(agent.Annotations) // The rules count the hosts that wait, and explain says why.
	}
	p.once.Do(func() {
		p.dictionary = s2.MakeDict(slices.Concat(inventory.Sample(), host.Hardware, host.Inventory), nil)
	})
	host.dictionary, host.Inventory, host.Hardware = p.dictionary, p.pack(host.Inventory), p.pack(host.Hardware)
	return host
}

func (p *Packer) pack(document []byte) []byte {
	if document == nil {
		return nil
	}
	// The encoder's buffer is as long as the document.
	return slices.Clone(p.dictionary.EncodeBetter(nil, document))
}

func (h *Host) unpack(document []byte) []byte {
	if h.dictionary == nil || document == nil {
		return document
	}
	document, _ = h.dictionary.Decode(nil, document) // It is as Pack left it.
	return document
}
