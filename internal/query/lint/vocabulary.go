package lint

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/agent-classifier/agent-classifier/internal/inventory"
)

// vocabulary is what a string field can be: one of some values, or an ID in hexadecimal. The zero vocabulary allows anything.
type vocabulary struct {
	values []string
	// hints has advice for some wrong values, folded, that have no right spelling.
	hints map[string]string

	form            *regexp.Regexp
	prefix, example string
}

var (
	pciID = vocabulary{form: regexp.MustCompile(`^[0-9a-f]{4}:[0-9a-f]{4}$`), example: "15b3:101d"}
	gpuID = vocabulary{form: regexp.MustCompile(`^[0-9a-f]{4}$`), example: "10de"}
	// A NIC's IDs are copied from sysfs, where those of buses other than PCI can be shorter.
	nicID = vocabulary{form: regexp.MustCompile(`^0x[0-9a-f]+$`), prefix: "0x", example: "0x15b3"}

	// What the discovery agent reports. The Agent's schema says only that these are strings.
	reported = map[inventory.Path]vocabulary{
		".boot.currentBootMode": {values: []string{"uefi", "bios"}},
		".cpu.architecture":     {values: valuesOf("$host.cpu.arch")},
		".disks[].driveType": {
			values: []string{"HDD", "SSD", "ODD", "FDD", "FC", "iSCSI", "Multipath", "LVM", "RAID", "ECKD", "ECKD (ESE)", "FBA", "virtual", "Unknown"},
			hints:  map[string]string{"nvme": `such a drive is "SSD", so test (.name | startswith("nvme"))`},
		},
		".gpus[].vendorID":      gpuID,
		".gpus[].deviceID":      gpuID,
		".interfaces[].vendor":  nicID,
		".interfaces[].product": nicID,

		// Metal3's hardware details have none of those paths, and an inventory has none of these.
		".cpu.arch":       {values: valuesOf("$host.cpu.arch")},
		".storage[].type": {values: []string{"HDD", "SSD", "NVME"}},
	}

	// synonyms are keyed by their folded form.
	synonyms = map[string]string{"arm64": "aarch64", "amd64": "x86_64", "x64": "x86_64", "legacy": "bios", "2": "2.0", "nvidia": "mellanox"}
)

func valuesOf(p inventory.Path) []string {
	field, _ := inventory.HostSchema().Field(p)
	return field.Values
}

func vocabularyOf(p inventory.Path) vocabulary {
	switch {
	case !ofHost(p):
		return reported[p]
	case nameOf(p) == "pciID":
		return pciID
	}
	return vocabulary{values: valuesOf(p)}
}

// allows reports whether some value of the field may match text.
func (v vocabulary) allows(text string, r relation) bool {
	if v.form == nil {
		return len(v.values) == 0 || slices.ContainsFunc(v.values, func(value string) bool { return r.holds(value, text) })
	}
	// IDs cannot be listed, so one that is tested in part is given the benefit of the doubt.
	return r != equals || v.form.MatchString(text)
}

// advise returns the right spelling of a value that is not allowed, if there is just one, and the words of the cure.
func (v vocabulary) advise(text string) (right, advice string) {
	if right = v.respell(text); right != "" {
		return right, "write " + strconv.Quote(right)
	}
	if hint, ok := v.hints[fold(text)]; ok {
		return "", hint
	}
	if v.form != nil {
		return "", "it has the form " + strconv.Quote(v.example)
	}
	return "", `it is one of "` + strings.Join(v.values, `", "`) + `"`
}

func (v vocabulary) respell(text string) string {
	const longest = 32
	if text = fold(text); len(text) > longest {
		return ""
	}
	if v.form != nil {
		if id := v.prefix + strings.ReplaceAll(text, "0x", ""); v.form.MatchString(id) {
			return id
		}
		return ""
	}
	if i := slices.IndexFunc(v.values, func(value string) bool { return fold(value) == text || value == synonyms[text] }); i >= 0 {
		return v.values[i]
	}
	if near := slices.DeleteFunc(slices.Clone(v.values), func(value string) bool { return !alike(fold(value), text) }); len(near) == 1 {
		return near[0]
	}
	return ""
}
