package synthetic

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// Fleet returns the first n hosts of a seed.
func Fleet(seed uint64, n int) []Host {
	fleet := make([]Host, n)
	for i := range fleet {
		fleet[i] = NewHost(seed, i)
	}
	return fleet
}

// NewHost returns host number i of a seed. Models and oddities take turns, so that the first twenty hosts have them all.
func NewHost(seed uint64, i int) Host {
	d := dice{rand.New(rand.NewPCG(seed, uint64(i)))}
	m := models[i%len(models)]
	h := Host{
		Name:     fmt.Sprintf("%08x-%04x-4%03x-8%03x-%012x", d.Uint32(), d.IntN(1<<16), d.IntN(1<<12), d.IntN(1<<12), i),
		Approved: !d.oneIn(8), Connected: !d.oneIn(12), Validated: !d.oneIn(10),
		oddities: odditiesOf(i, m), annotated: true,
	}
	h.Claimed = h.Claimable() && d.oneIn(3)
	h.machine = d.machine(m, i, h.oddities)
	h.Inventory = reporter{h.machine, h.oddities, d}.inventory()
	return h
}

// StorageHost returns a host with 5,000 disks: the largest inventory that queries are meant to cope with. Its Agent is
// close to the size that etcd allows, and so has no inventory annotation.
func StorageHost() Host {
	h := NewHost(0, 0)
	h.Name, h.annotated = "storage-host", false
	h.machine.drives = slices.Repeat([]drive{hdd4TB}, 5000)
	var disks diskList
	for _, kind := range h.machine.drives {
		disks.add(Disk{DriveType: kind.driveType, Model: kind.model, SizeBytes: kind.size})
	}
	h.Disks = disks.all
	return h
}

type dice struct{ *rand.Rand }

func (d dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func pick[T any](d dice, from []T) T { return from[d.IntN(len(from))] }

func (d dice) machine(m model, number int, o oddities) machine {
	built := machine{
		model: m, number: number, hostname: fmt.Sprintf("vm-%d.lab.example.com", number), site: lab,
		threads: pick(d, m.threadCounts), memoryGiB: pick(d, m.memorySizes), uefi: !d.oneIn(4), tpm: "none",
		drives: d.drives(m, o), ports: d.ports(m, o), cards: d.cards(m, o),
	}
	built.secureBoot = built.uefi && d.oneIn(3)
	if o.fc {
		built.volumes = append(built.volumes, fcVolume, fcVolume)
	}
	if o.iscsi {
		built.volumes = append(built.volumes, iscsiVolume)
	}
	if !m.vendor.Virtual {
		built.site, built.rack = pick(d, sites), fmt.Sprintf("r%02d", 1+d.IntN(12))
		built.hostname = fmt.Sprintf("%s-%s-n%d.example.com", built.site.name, built.rack, number)
		built.tpm = pick(d, []string{"2.0", "2.0", "2.0", "1.2", "none"})
	}
	return built
}

func (d dice) cards(m model, o oddities) []card {
	if len(m.accelerators) == 0 || !o.unnamedCard && d.oneIn(2) {
		return nil
	}
	return slices.Repeat([]card{pick(d, m.accelerators)}, 1<<d.IntN(3))
}

func (d dice) drives(m model, o oddities) []drive {
	least, data := 4, pick(d, m.driveKinds)
	switch {
	case o.diskless:
		return nil
	case o.raid:
		return []drive{raidVolume, raidVolume}
	case o.dualPath:
		data = hdd4TB
	case m.vendor.Virtual:
		least = 2
	}
	drives := slices.Repeat([]drive{data}, least+d.IntN(m.maxDrives-least+1))
	drives[0] = pick(d, m.driveKinds)
	return drives
}

// ports gives a server two or four add-in ports, of which the first has a link, and then two slow ones on its board.
func (d dice) ports(m model, o oddities) []port {
	chips := []chip{virtioNet, virtioNet}
	if !m.vendor.Virtual {
		chips = append(slices.Repeat([]chip{pick(d, addInChips)}, 2+2*d.IntN(2)), onboard, onboard)
	}
	ports, mtu := make([]port, len(chips)), pick(d, []int64{1500, 1500, 9000})
	for i, c := range chips {
		ports[i] = port{chip: c, mtu: 1500}
		if i == 0 || o.bond && i < len(chips)-2 || d.oneIn(2) {
			ports[i].linked, ports[i].mtu = true, mtu
		}
	}
	return ports
}
