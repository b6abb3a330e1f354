package classify

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
)

const hashLength = 8

var illegalRun = regexp.MustCompile(`[^-A-Za-z0-9_.]+`)

// Label is the state of one key on an Agent. The zero Label is "no label", which differs from an empty value.
type Label struct {
	Value   string
	Present bool
}

// String is for messages.
func (l Label) String() string {
	if !l.Present {
		return "no label"
	}
	return cmp.Or(l.Value, `""`)
}

// OrNil gives the value, or nil for no label.
func (l Label) OrNil() *string {
	if !l.Present {
		return nil
	}
	return &l.Value
}

func present(value string) Label { return Label{Value: value, Present: true} }

// ErrorValue is the value that the rule gives where its query fails.
func (r *Rule) ErrorValue() string {
	return cut(v1beta1.ErrorValuePrefix+"-"+r.Value, content.LabelValueMaxLength)
}

// CouldGive reports whether a label of the rule's key is one that the rule gives to some hosts.
func (r *Rule) CouldGive(label Label) bool {
	return label.Present && (r.Computed() || label.Value == r.Value || label.Value == r.ErrorValue())
}

// legalize makes text into a label value, which is empty when nothing legal is left.
// A long value ends in a hash, so that texts which differ only past the cut stay apart.
func legalize(text string) string {
	value := trim(illegalRun.ReplaceAllString(text, "-"))
	if len(value) <= content.LabelValueMaxLength {
		return value
	}
	hash := sha256.Sum256([]byte(value))
	return cut(value, content.LabelValueMaxLength-hashLength-1) + "-" + hex.EncodeToString(hash[:hashLength/2])
}

func cut(value string, length int) string { return trim(value[:min(len(value), length)]) }

func trim(value string) string { return strings.Trim(value, "-_.") }
