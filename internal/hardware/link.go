package hardware

import (
	"net/netip"
	"regexp"
	"slices"
	"strings"
)

// link is a network interface, as any source lists it.
type link struct {
	name, mac string
	id        pciID
	mbps      int64
	addresses []netip.Addr
	// Whether the source says that a device is behind it, or that the kernel made it. Many sources say neither.
	hardware, software bool
}

var (
	bmcNames       = []string{"idrac", "ilo", "bmc", "xcc", "imm", "cimc", "ibmc", "irmc"}
	bmcAdapters    = []pciID{0x19e5_1710, 0x19e5_1712} // Huawei's is on PCI.
	containerNames = []string{"cni", "podman", "docker", "virbr"}
	softwareNames  = []string{
		"bond", "team", "br", "vlan", "veth", "tun", "tap", "dummy", "ovs", "ovn", "vxlan", "genev", "macv", "ipvl", "wg", "nm-", "lo",
	}
	portName     = regexp.MustCompile(`^(en|eth|ib|em\d|p\d+p\d)`)
	usbName      = regexp.MustCompile(`^(usb\d|enx|enu\d|en.*\du\d)`)
	functionName = regexp.MustCompile(`^((en|ib).*\dv|(em|p\d+p)\d+_)\d+$`)

	// Other BMCs give their link only a link-local address.
	iLOLink   = netip.MustParsePrefix("16.1.15.0/30")
	iDRACLink = netip.MustParsePrefix("fde1:53ba:e9a0::/48")

	virtualFunctions = map[uint16][]uint16{
		0x8086: {0x10ca, 0x10ed, 0x1515, 0x1520, 0x154c, 0x1565, 0x15a8, 0x15c5, 0x1889, 0x37cd},
		0x15b3: {0x1002, 0x1004, 0x1012, 0x1014, 0x1016, 0x1018, 0x101a, 0x101c, 0x101e},
		0x14e4: {
			0x1606, 0x1609, 0x163f, 0x166f, 0x16a9, 0x16ad, 0x16af, 0x16c1, 0x16cb, 0x16d3, 0x16dc, 0x16e1, 0x16e5,
			0x1806, 0x1807, 0x1808, 0x1809,
		},
		0x1077: {0x1664, 0x8090, 0x8430},
		0x1924: {0x1803, 0x1813, 0x1903, 0x1923, 0x1a03, 0x1b03},
		0x19e5: {0x375e, 0x379e, 0xa22e, 0xa22f},
		0x10df: {0x0728}, 0x1137: {0x0071}, 0x177d: {0x9712}, 0x1dd8: {0x1003},
	}
)

// isInternal is true of a link that leads only to the host's own BMC or containers. Its addresses are alike on every host.
func (l link) isInternal() bool {
	switch {
	case slices.Contains(bmcAdapters, l.id) || slices.ContainsFunc(l.addresses, iLOLink.Contains) || slices.ContainsFunc(l.addresses, iDRACLink.Contains):
		return true
	case nicMakers[l.id.vendor()] != "":
		return false
	case hasPrefix(l.name, containerNames...) || slices.Contains(bmcNames, strings.TrimRight(l.name, "0123456789")):
		return true
	}
	// A BMC's link is a USB adapter with no maker given. Only an address tells a real adapter from it.
	return !slices.ContainsFunc(l.addresses, netip.Addr.IsGlobalUnicast) &&
		(usbName.MatchString(l.name) || l.id.vendor() == 0 && slices.ContainsFunc(l.addresses, isSelfAssigned))
}

func isSelfAssigned(address netip.Addr) bool { return address.Is4() && address.IsLinkLocalUnicast() }

// isPort is true of a socket for a cable. cardMACs has the MAC addresses of the host's PCI ports.
func (l link) isPort(cardMACs map[string]bool) bool {
	switch {
	case l.software || l.name+l.mac == "" || strings.Contains(l.name, ".") || hasPrefix(l.name, "wl", "ww"):
		return false
	case l.hardware || l.id.vendor() != 0:
		return true
	}
	// What is left is a port on another bus than PCI, or a bond, VLAN or bridge, which can have any name but borrows its MAC.
	return !hasPrefix(l.name, softwareNames...) && !cardMACs[l.mac] && (len(cardMACs) == 0 || portName.MatchString(l.name))
}

func (l link) isVirtualFunction() bool {
	return slices.Contains(virtualFunctions[l.id.vendor()], l.id.device()) || functionName.MatchString(l.name)
}
