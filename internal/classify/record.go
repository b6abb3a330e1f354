package classify

import (
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/validate/content"
)

const (
	recordVersion = "v1"
	// maxMoves bounds the last change. Labels that had a value come first.
	maxMoves = 24
)

// Record is what a host's annotation says: which labels are ours, and their last change. It is written as
//
//	v1;arch=x86_64,size=small;2027-01-05T18:00:00Z;1a2b3c4d;hardware:size=large;rule:arch
//
// which is the version, the labels, and of the last change its time, the Inventory, and by cause each key's old value.
type Record struct {
	Owned map[string]string
	At    time.Time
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
	PinCause      Cause = "pin"
	RepairCause   Cause = "repair"
)

var causes = []Cause{HardwareCause, PinCause, RepairCause, RuleCause}

// Fingerprint tells one inventory from the next. It is empty for none.
func Fingerprint(inventory []byte) string {
	if inventory == nil {
		return ""
	}
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE(inventory))
}

// ParseRecord gives the zero Record, which owns nothing, for a text that is not all as String would write it.
func ParseRecord(text string) Record {
	parts := strings.Split(text, ";")
	if len(parts) < 2 || len(parts) == 3 || parts[0] != recordVersion {
		return Record{}
	}
	owned, ok := parseMoves(parts[1], "")
	r := Record{Owned: make(map[string]string, len(owned))}
	for _, label := range owned {
		r.Owned[label.Key], ok = label.From.Value, ok && label.From.Present
	}
	if len(parts) > 2 {
		at, err := time.Parse(time.RFC3339, parts[2])
		r.At, r.Inventory, ok = at, parts[3], ok && err == nil && len(parts[3]) <= len(Fingerprint([]byte{}))
		for _, part := range parts[4:] {
			cause, list, _ := strings.Cut(part, ":")
			moves, legal := parseMoves(list, Cause(cause))
			r.Moves, ok = append(r.Moves, moves...), ok && legal && slices.Contains(causes, Cause(cause))
		}
	}
	if !ok || len(r.Moves) > maxMoves {
		return Record{}
	}
	return r
}

func parseMoves(list string, cause Cause) (moves []Move, ok bool) {
	for item := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' }) {
		key, value, present := strings.Cut(item, "=")
		if key == "" || !isLabelValue(key) || !isLabelValue(value) {
			return nil, false
		}
		moves = append(moves, Move{Key: key, From: Label{Value: value, Present: present}, Cause: cause})
	}
	return moves, true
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
		owned = append(owned, key+"="+r.Owned[key])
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
