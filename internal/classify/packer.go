package classify

import (
	"slices"
	"sync"

	"github.com/klauspost/compress/s2"

	"github.com/agent-classifier/agent-classifier/internal/inventory"
)

// Packer compresses the Inventory and Hardware of hosts that are kept for long, which are otherwise most of the heap.
// The hosts of a fleet resemble each other, so the first is the dictionary for all. The zero Packer is ready for use.
type Packer struct {
	once       sync.Once
	dictionary *s2.Dict
}

// Pack changes a new host, once it has been described. Only hosts of one Packer can be compared by SameInput.
func (p *Packer) Pack(host *Host) *Host {
	if host.Inventory == nil {
		return host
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
	return slices.Clone(p.dictionary.Encode(nil, document))
}

func (h *Host) unpack(document []byte) []byte {
	if h.dictionary == nil || document == nil {
		return document
	}
	document, _ = h.dictionary.Decode(nil, document) // It is as Pack left it.
	return document
}
