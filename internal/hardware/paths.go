package hardware

import "strings"

// identity is equal for all paths to one drive or volume. It is zero for a device that cannot be shown to have another.
type identity struct {
	multipath   string
	wwn, serial string
	lun         string
	bytes       int64
}

// paths is what a host's devices say of each other.
type paths struct {
	multipaths map[string]bool     // the multipath devices' names
	assembled  map[string]bool     // and their world wide names
	serials    map[string]string   // by world wide name; empty where devices disagree
	holders    map[identity]string // the multipath device that holds some path with this identity
}

func survey(devices []device) paths {
	p := paths{map[string]bool{}, map[string]bool{}, map[string]string{}, map[identity]string{}}
	for _, d := range devices {
		if d.medium == multipath {
			p.multipaths[d.name], p.assembled[d.wwn] = true, d.wwn != ""
		} else if other, seen := p.serials[d.wwn]; d.wwn != "" && d.serial != "" {
			if p.serials[d.wwn] = d.serial; seen && other != d.serial {
				p.serials[d.wwn] = ""
			}
		}
	}
	for _, d := range devices {
		if holder := p.holder(&d); holder != "" {
			p.holders[p.claimed(&d)] = holder
		}
	}
	delete(p.holders, identity{})
	return p
}

// identify trusts multipathd where it has spoken, and the device's own numbers elsewhere.
func (p paths) identify(d *device) identity {
	if holder := p.holder(d); holder != "" {
		return identity{multipath: holder}
	}
	id := p.claimed(d)
	if holder := p.holders[id]; holder != "" {
		return identity{multipath: holder}
	}
	return id
}

// holder passes over LVM and md devices, which join different drives.
func (p paths) holder(d *device) string {
	for name := range strings.SplitSeq(d.holders, ",") {
		if p.multipaths[name] {
			return name
		}
	}
	return ""
}

// claimed is the identity that a device's own numbers give. Volumes of one RAID card can share either number, so it takes
// both to make two devices one, except on a bus that is built for several paths.
func (p paths) claimed(d *device) identity {
	id := identity{wwn: d.wwn, serial: d.serial, bytes: d.bytes}
	switch {
	case d.onBus("ata"):
		return identity{}
	case !d.medium.isSAN() && !d.onBus("sas") && !p.assembled[d.wwn]:
		if id.wwn == "" || id.serial == "" {
			return identity{}
		}
	case id.wwn != "" && id.serial == "":
		id.serial = p.serials[id.wwn]
	case id.wwn == "" && d.medium.isSAN():
		// Some arrays give every volume their own serial. A volume has one LUN on all its paths.
		_, id.lun, _ = strings.Cut(d.busPath, "-lun-")
	}
	if id == (identity{bytes: d.bytes}) {
		return identity{}
	}
	return id
}

// worldWideName is the digits of a WWN, an EUI or a link in /dev/disk/by-id, or empty for a placeholder.
func worldWideName(text string) string {
	text = strings.ToLower(text)
	for _, prefix := range []string{"/dev/disk/by-id/", "wwn-", "nvme-", "0x", "eui.", "naa."} {
		text = strings.TrimPrefix(text, prefix)
	}
	// Makers who buy no numbers leave zeros, at times with the digit of the format or a 1.
	if rest := strings.Trim(text, "0"); rest == "5" || rest == "1" || strings.Trim(rest, "f") == "" || isPlaceholder(text) {
		return ""
	}
	return text
}
