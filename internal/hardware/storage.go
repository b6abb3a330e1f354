package hardware

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

var (
	diskKinds   = map[medium]string{nvme: "nvme", flash: "ssd", spinning: "hdd"}
	volumeKinds = map[medium]string{fibreChannel: "fc", iSCSI: "iscsi"}
)

// storage sorts a host's block devices into fixed local drives and SAN volumes, each once, under its first path's name.
func storage(devices []device) ([]Disk, []Volume) {
	disks, volumes := []Disk{}, []Volume{}
	for _, d := range distinct(drives(devices)) {
		gb := new(int64(math.Round(float64(d.bytes) / 1e9)))
		if d.medium.isSAN() || d.medium == multipath {
			volumes = append(volumes, Volume{known(d.name), lookUp(volumeKinds, d.medium), gb})
		} else {
			disks = append(disks, Disk{known(d.name), lookUp(diskKinds, d.medium), gb, filledIn(words(d.model))})
		}
	}
	return disks, volumes
}

// drives judges the devices, drops those that are no drive, and puts the rest in order.
func drives(devices []device) []device {
	// SD cards and soldered eMMC have the same names, but only eMMC has boot areas, which are listed beside it.
	soldered := map[string]bool{}
	for _, d := range devices {
		if name, found := strings.CutSuffix(d.name, "boot0"); found {
			soldered[name] = true
		}
	}
	for i := range devices {
		d := &devices[i]
		if d.medium = d.judge(); strings.HasPrefix(d.name, "mmc") && !soldered[d.name] {
			d.medium = noDrive
		}
		if serial(d.serial) == nil {
			d.serial = ""
		}
	}
	devices = slices.DeleteFunc(devices, func(d device) bool { return d.medium == noDrive })
	slices.SortFunc(devices, func(a, b device) int {
		if order := strings.Compare(a.name, b.name); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(a.bytes, b.bytes), cmp.Compare(a.medium, b.medium), strings.Compare(a.model, b.model))
	})
	return devices
}

// distinct keeps the first path to each drive or volume. A multipath device stands in only where none of its paths is listed.
func distinct(devices []device) []device {
	paths, seen := survey(devices), map[identity]bool{}
	sizes, wwns := map[int64]bool{}, map[string]bool{}
	for _, d := range devices {
		if d.medium != multipath {
			sizes[d.bytes], wwns[d.wwn] = true, d.wwn != ""
		}
	}
	return slices.DeleteFunc(devices, func(d device) bool {
		if d.medium == multipath {
			return sizes[d.bytes] || wwns[d.wwn]
		}
		id := paths.identify(&d)
		again := seen[id]
		seen[id] = id != identity{}
		return again
	})
}
