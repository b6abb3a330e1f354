package hardware

import (
	"fmt"
	"strconv"
	"strings"
)

// pciID is a vendor's number in the upper half and a device's in the lower. A half that is not known is 0.
type pciID uint32

// parsePCIID takes hexadecimal numbers, with 0x or without.
func parsePCIID(vendor, device string) pciID {
	return pciNumber(vendor)<<16 | pciNumber(device)
}

func pciNumber(text string) pciID {
	number, err := strconv.ParseUint(strings.TrimPrefix(strings.ToLower(text), "0x"), 16, 16)
	if err != nil {
		return 0
	}
	return pciID(number)
}

func (id pciID) vendor() uint16 { return uint16(id >> 16) }

func (id pciID) device() uint16 { return uint16(id) }

func (id pciID) text() *string {
	if id.vendor() == 0 || id.device() == 0 {
		return nil
	}
	return new(fmt.Sprintf("%04x:%04x", id.vendor(), id.device()))
}
