package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agent-classifier/agent-classifier/internal/inventory"
)

// otherNames has, for names of $host, the words that the inventory or a person has for the same thing, folded.
var otherNames = map[string][]string{
	"accelerators": {"gpus", "gpu"},
	"addresses":    {"ipv4addresses", "ipv6addresses", "ips", "ip"},
	"count":        {"cores", "threads"},
	"disks":        {"drives", "storage"},
	"gb":           {"sizebytes", "size"},
	"gbps":         {"speedmbps", "speedgbps", "speed"},
	"gib":          {"physicalbytes", "usablebytes", "size"},
	"kind":         {"drivetype", "type", "rotational"},
	"memory":       {"ram", "rammebibytes"},
	"model":        {"productname", "name"},
	"nics":         {"interfaces"},
	"pciID":        {"vendorid", "deviceid", "product"},
	"uefi":         {"currentbootmode", "mode"},
	"vendor":       {"manufacturer"},
}

func ofHost(p inventory.Path) bool { return p.Origin() == inventory.HostRoot }

func hostHas(p inventory.Path) bool {
	_, named := inventory.HostSchema().Field(p)
	return named
}

// unknownInHost words the read of a field that $host does not have.
func (l *linter) unknownInHost(s *stray) string {
	wrong, known := s.parent.Field(s.name), fieldsAmong(slices.Collect(inventory.HostSchema().Paths()))
	siblings := slices.DeleteFunc(slices.Clone(known), func(p inventory.Path) bool { return parentOf(p) != s.parent })
	right, sure := nearest(s, known)
	if i := slices.IndexFunc(siblings, func(p inventory.Path) bool { return slices.Contains(otherNames[nameOf(p)], fold(s.name)) }); i >= 0 {
		right, sure = siblings[i], true
	}
	message, raw := "there is no field "+short(wrong), wrong[len(inventory.HostRoot):]
	switch parent, _ := inventory.HostSchema().Field(s.parent); {
	case sure || right != inventory.Root && parentOf(right) == s.parent:
		message += "; the nearest is " + short(right)
	case parent.Type == inventory.Object:
		message += fmt.Sprintf("; %s has %s", s.parent, namesOf(siblings))
	default:
		message += fmt.Sprintf("; %s is of type %s", s.parent, parent.Type)
	}
	if l.inventoryHas(raw) {
		message += "; " + l.target.has + short(raw) + ", without $host"
	}
	return message
}

func (l *linter) inventoryHas(p inventory.Path) bool {
	if l.schema == nil {
		return false
	}
	_, named := l.schema.Field(p)
	return named
}

// inHost returns the field of $host that a stray read of the inventory may be meant for, or Root, and whether it surely is.
func (l *linter) inHost(s *stray) (twin inventory.Path, sure bool) {
	if rest, ok := strings.CutPrefix(string(s.written), ".host."); ok {
		twin = inventory.HostRoot + "." + inventory.Path(rest) // The $ was left out.
	} else {
		twin = inventory.HostRoot + s.parent.Field(s.name)
	}
	if !hostHas(twin) || l.neverKnows(twin) {
		return inventory.Root, false
	}
	return twin, s.name == "host" || hostHas(inventory.HostRoot+s.written)
}

func namesOf(paths []inventory.Path) string {
	names := make([]string, len(paths))
	for i, p := range paths {
		names[i] = nameOf(p)
	}
	slices.Sort(names)
	return strings.Join(names, ", ")
}
