package hardware

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
)

type detailedDisk struct {
	Name             string   `json:"name"`
	AlternateNames   []string `json:"alternateNames"`
	Type             string   `json:"type"` // Only Ironic sets it.
	Rotational       bool     `json:"rotational"`
	SizeBytes        int64    `json:"sizeBytes"`
	Vendor           string   `json:"vendor"`
	Model            string   `json:"model"`
	Serial           string   `json:"serialNumber"`
	WWN              string   `json:"wwn"`
	WWNWithExtension string   `json:"wwnWithExtension"`
}

var diskTypes = map[string]medium{"HDD": spinning, "SSD": flash, "NVME": nvme}

func (d detailedDisk) madeUp() bool {
	return d.Type == "" && isAppliances(path.Base(d.Name), d.SizeBytes)
}

func (d detailedDisk) device() device {
	found := device{
		medium: diskTypes[d.Type], bytes: d.SizeBytes, vendor: d.Vendor, model: d.Model, serial: d.Serial,
		wwn: cmp.Or(worldWideName(d.WWNWithExtension), worldWideName(d.WWN)),
	}
	for _, name := range slices.Concat(d.AlternateNames, []string{d.Name}) {
		switch directory, base := path.Split(name); directory {
		case "/dev/", "":
			found.name = cmp.Or(base, found.name)
		case "/dev/disk/by-path/":
			found.busPath = name
		case "/dev/disk/by-id/":
			if strings.HasPrefix(base, "nvme-") {
				found.medium = nvme
			}
		}
	}
	switch {
	case strings.HasPrefix(found.name, "dm-") && (d.Type != "" || found.wwn != ""): // Ironic lists no LVM device, and none has a WWN.
		found.medium = multipath
	case found.medium == someDrive && d.Rotational:
		found.medium = spinning
	}
	return found
}

type detailedNIC struct {
	Name      string `json:"name"`
	MAC       string `json:"mac"`
	Model     string `json:"model"`
	IP        string `json:"ip"`
	SpeedGbps int32  `json:"speedGbps"`
}

// links joins the entries of each interface, which has one for each address.
func links(entries []detailedNIC) []link {
	joined := map[[2]string]link{}
	for _, n := range entries {
		key := [2]string{n.Name, strings.ToLower(n.MAC)}
		l := joined[key]
		l.name, l.mac, l.id, l.mbps = key[0], key[1], max(l.id, n.id()), max(l.mbps, n.mbps())
		l.addresses = append(l.addresses, parseAddresses([]string{n.IP})...)
		l.hardware = l.hardware || strings.TrimSpace(n.Model) != "" || n.Name == ""
		// A bond can have any name, and its ports may be missing, so that its MAC does not give it away.
		l.software = !l.hardware && !portName.MatchString(n.Name)
		joined[key] = l
	}
	return slices.Collect(maps.Values(joined))
}

// These makers' numbers are also those of other makers' network cards.
var alsoProducts = []uint16{0x1014, 0x1077, 0x10df, 0x10ec, 0x15ad}

// id reads Ironic's "vendor product". assisted-service gives one of the two, and does not say which.
func (n detailedNIC) id() pciID {
	vendor, product, _ := strings.Cut(strings.TrimSpace(n.Model), " ")
	id := parsePCIID(vendor, product)
	if product == "" && (nicMakers[id.vendor()] == "" || slices.Contains(alsoProducts, id.vendor())) {
		return 0
	}
	return id
}

var linkSpeeds = []int64{2500, 5000, 10_000, 20_000, 25_000, 40_000, 50_000, 56_000, 100_000, 200_000, 400_000, 800_000, unknownSpeed}

// mbps undoes a division that drops the rest: Ironic's by 1,000, or assisted-service's by 1,024.
func (n detailedNIC) mbps() int64 {
	gbps := int64(n.SpeedGbps)
	for _, mbps := range linkSpeeds {
		if gbps == mbps/1000 || gbps == mbps/1024 {
			return mbps
		}
	}
	return gbps * 1000
}
