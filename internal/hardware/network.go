package hardware

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"
)

// nicMakers names each vendor by who sells its cards today, except that Mellanox keeps the name that everyone uses.
var nicMakers = map[uint16]string{
	0x8086: "intel", 0x15b3: "mellanox",
	0x14e4: "broadcom", 0x10df: "broadcom", 0x19a2: "broadcom", // Emulex
	0x11ab: "marvell", 0x1b4b: "marvell", 0x1077: "marvell", 0x177d: "marvell", 0x1d6a: "marvell", // QLogic, Cavium, Aquantia
	0x1022: "amd", 0x10ee: "amd", 0x1924: "amd", 0x1dd8: "amd", // Xilinx, Solarflare, Pensando
	0x1425: "chelsio", 0x1137: "cisco", 0x10ec: "realtek", 0x19e5: "huawei", 0x19ee: "netronome", 0x1014: "ibm",
	0x1d0f: "amazon", 0x1ae0: "google", 0x1414: "microsoft", 0x15ad: "vmware", 0x1af4: "virtio",
}

// Drivers write an unknown speed as -1, which some keep in 16 bits without a sign, and some in 32.
const unknownSpeed = 1<<16 - 1

// network gives a host's physical ports, and its addresses on any interface.
func network(links []link, virtual bool) ([]NIC, []string) {
	links = slices.DeleteFunc(links, link.isInternal)
	slices.SortFunc(links, func(a, b link) int {
		return cmp.Or(strings.Compare(a.name, b.name), strings.Compare(a.mac, b.mac), cmp.Compare(a.id, b.id), cmp.Compare(a.mbps, b.mbps))
	})
	cardMACs := map[string]bool{}
	for _, l := range links {
		if l.id.vendor() != 0 {
			cardMACs[l.mac] = l.mac != ""
		}
	}
	nics := []NIC{}
	var addresses []netip.Addr
	for _, l := range links {
		addresses = append(addresses, l.addresses...)
		// A virtual function is a slice of a port that is listed too, but a virtual machine has nothing else.
		if l.isPort(cardMACs) && (virtual || !l.isVirtualFunction()) {
			nics = append(nics, l.nic())
		}
	}
	return nics, routable(addresses)
}

func (l link) nic() NIC {
	nic := NIC{Name: known(l.name), Vendor: lookUp(nicMakers, l.id.vendor()), PCIID: l.id.text(), Addresses: routable(l.addresses)}
	if strings.Trim(l.mac, "0:") != "" {
		nic.MAC = new(l.mac)
	}
	if l.mbps > 0 && l.mbps != unknownSpeed && l.mbps < 1<<31-1 {
		nic.Gbps = new(float64(l.mbps) / 1000)
	}
	return nic
}

// parseAddresses drops the length of each prefix, which not every source gives.
func parseAddresses(lists ...[]string) []netip.Addr {
	var addresses []netip.Addr
	for _, text := range slices.Concat(lists...) {
		text, _, _ = strings.Cut(text, "/")
		if address, err := netip.ParseAddr(text); err == nil {
			addresses = append(addresses, address.WithZone("").Unmap())
		}
	}
	return addresses
}

// routable gives the addresses that reach beyond one link, in order and each once.
func routable(addresses []netip.Addr) []string {
	addresses = slices.DeleteFunc(slices.Clone(addresses), func(a netip.Addr) bool { return !a.IsGlobalUnicast() })
	slices.SortFunc(addresses, netip.Addr.Compare)
	return each(slices.Compact(addresses), netip.Addr.String)
}
