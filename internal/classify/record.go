package classify

import (
	"fmt"
	"hash/crc32"
	"iter"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/validate/content"
)

const (
	recordVersion = "v1"
	adoptedMark   = "~"
	// maxMoves bounds the last change. Labels that had a value come first.
	maxMoves = 24
)

// Record is what a host's annotation says: which labels are ours, and their last change. It is written as
//
//	v1;arch=x86_64,size=small;2027-01-05T18:00:00Z;1a2b3c4d;hardware:size=large;rule:arch
//
// which is the version, the labels, and of the last change its time, the Inventory, and by cause each key's old value.
// A label that is Adopted has a ~ before its key, which stands alone while the host has no such label.
type Record struct {
	Owned map[string]string
	// Adopted holds the keys of a user's own whose labels were found already right.
	Adopted map[string]bool
	At      time.Time
	// Inventory is the Fingerprint of the one that the last change was decided on.
	Inventory string
	Moves     []Move
}

// Move is the change of one label.
type Move struct {
	Key   string
	From  Label
	Cause Cause
}

// Cause is what has moved a label.
type Cause string

// The causes.
const (
	RuleCause     Cause = "rule"
	HardwareCause Cause = "hardware"
	NameCause     Cause = "hostname"
	PinCause      Cause = "pin"
	RepairCause   Cause = "repair"
)

var causes = []Cause{HardwareCause, NameCause, PinCause, RepairCause, RuleCause}

// Fingerprint tells one inventory from the next. It is empty for none.
func (h *Host) Fingerprint() string {
	if h.Inventory == nil {
		return ""
	}
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE(h.unpack(h.Inventory)))
}

// ParseRecord gives the zero Record, which owns nothing, for a text that is not all as String would write it.
func ParseRecord(text string) Record {
	parts := strings.Split(text, ";")
	if len(parts) < 2 || len(parts) == 3 || parts[0] != recordVersion {
		return Record{}
	}
	r, ok := Record{Owned: make(map[string]string, strings.Count(parts[1], "="))}, true
	for item := range items(parts[1]) {
		item, adopted := strings.CutPrefix(item, adoptedMark)
		key, label, legal := parseLabel(item)
		if label.Present {
			r.Owned[key] = label.Value
		}
		if adopted {
			r.adopt(key)
		}
		ok = ok && legal && (label.Present || adopted)
	}
	if len(parts) > 2 {
		at, err := time.Parse(time.RFC3339, parts[2])
		r.At, r.Inventory, ok = at, parts[3], ok && err == nil && len(parts[3]) <= 2*crc32.Size
		for _, part := range parts[4:] {
			cause, list, _ := strings.Cut(part, ":")
			ok = ok && slices.Contains(causes, Cause(cause))
			r.Moves = slices.Grow(r.Moves, min(strings.Count(list, ",")+1, maxMoves))
			for item := range items(list) {
				key, from, legal := parseLabel(item)
				r.Moves, ok = append(r.Moves, Move{Key: key, From: from, Cause: Cause(cause)}), ok && legal
			}
		}
	}
	if !ok || len(r.Moves) > maxMoves {
		return Record{}
	}
	return r
}

func items(list string) iter.Seq[string] {
	return strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' })
}

// parseLabel takes only a key that a rule could name.
func parseLabel(item string) (key string, _ Label, legal bool) {
	key, value, present := strings.Cut(item, "=")
	return key, Label{Value: value, Present: present}, checkKey(key) == nil && isLabelValue(value)
}

func (r *Record) adopt(key string) {
	if r.Adopted == nil {
		r.Adopted = map[string]bool{}
	}
	r.Adopted[key] = true
}

// isLabelValue is content.IsLabelValue without its regular expression, which every event of every host would run many times.
func isLabelValue(text string) bool {
	return len(text) <= content.LabelValueMaxLength && trim(text) == text && !strings.ContainsFunc(text, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && r != '-' && r != '_' && r != '.'
	})
}

func (r Record) String() string {
	var owned []string
	for _, key := range slices.Sorted(maps.Keys(r.Owned)) {
		item := key + "=" + r.Owned[key]
		if r.Adopted[key] {
			item = adoptedMark + item
		}
		owned = append(owned, item)
	}
	for _, key := range slices.Sorted(maps.Keys(r.Adopted)) {
		if _, has := r.Owned[key]; !has {
			owned = append(owned, adoptedMark+key)
		}
	}
	parts := []string{recordVersion, strings.Join(owned, ",")}
	if !r.At.IsZero() {
		parts = append(parts, r.At.UTC().Format(time.RFC3339), r.Inventory)
	}
	for _, cause := range causes {
		var list []string
		for _, move := range r.Moves {
			if move.Cause == cause && move.From.Present {
				list = append(list, move.Key+"="+move.From.Value)
			} else if move.Cause == cause {
				list = append(list, move.Key)
			}
		}
		if list != nil {
			parts = append(parts, string(cause)+":"+strings.Join(list, ","))
		}
	}
	return strings.Join(parts, ";")
}

// Has reports whether the record owns a label of this key and value.
func (r Record) Has(key string, label Label) bool {
	value, ok := r.Owned[key]
	return ok && label == present(value)
}
